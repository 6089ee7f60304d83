from django.urls import path

from discovery.api import evaluation, expansion, options, proposals

_PROJECT = "projects/<int:project_id>/"
_EVALUATION = f"{_PROJECT}evaluations/<int:job_id>/"

urlpatterns = [
    path(f"{_PROJECT}discovery/", proposals.Discovery.as_view(), name="api-discovery"),
    path(f"{_PROJECT}discovery/options/", options.OptionsDetail.as_view(), name="api-discovery-options"),
    path(f"{_PROJECT}discovery/lexicon/", options.Lexicon.as_view(), name="api-discovery-lexicon"),
    path(f"{_PROJECT}proposals/", proposals.ProposalList.as_view(), name="api-proposals"),
    path(f"{_PROJECT}proposals/accept/", proposals.Accept.as_view(), name="api-proposals-accept"),
    path(f"{_PROJECT}proposals/reject/", proposals.Reject.as_view(), name="api-proposals-reject"),
    path(f"{_PROJECT}proposals/restore/", proposals.Restore.as_view(), name="api-proposals-restore"),
    path(f"{_PROJECT}proposals/merge/", proposals.Merge.as_view(), name="api-proposals-merge"),
    path(f"{_PROJECT}proposals/unpair/", proposals.Unpair.as_view(), name="api-proposals-unpair"),
    path(f"{_PROJECT}proposals/pair/", proposals.Pair.as_view(), name="api-proposals-pair"),
    path(f"{_PROJECT}proposals/<slug:code>/", proposals.ProposalDetail.as_view(), name="api-proposal"),
    path(f"{_PROJECT}topics/<int:topic_id>/expansion/", expansion.Expansion.as_view(), name="api-expansion"),
    path(f"{_PROJECT}evaluations/", evaluation.EvaluationList.as_view(), name="api-evaluations"),
    path(_EVALUATION, evaluation.EvaluationDetail.as_view(), name="api-evaluation"),
    path(f"{_EVALUATION}<str:name>", evaluation.EvaluationFile.as_view(), name="api-evaluation-file"),
]
