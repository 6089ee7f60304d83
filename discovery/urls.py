from django.urls import path

from discovery.views import accepting, evaluation, expansion, options, proposals

app_name = "discovery"
urlpatterns = [
    path("projects/<int:project_id>/proposals/", proposals.browse, name="proposals"),
    path("projects/<int:project_id>/proposals/discover/", proposals.discover, name="discover"),
    path("projects/<int:project_id>/proposals/accept/", accepting.accept, name="accept"),
    path("projects/<int:project_id>/proposals/options/", options.edit, name="options"),
    path("projects/<int:project_id>/proposals/options/lexicon/", options.change_lexicon, name="lexicon"),
    path("projects/<int:project_id>/proposals/pair/", proposals.pair, name="pair"),
    path("projects/<int:project_id>/proposals/<slug:code>/", proposals.detail, name="proposal"),
    path("projects/<int:project_id>/topics/<int:topic_id>/expansion/", expansion.rounds, name="expansion"),
    path("projects/<int:project_id>/evaluation/", evaluation.show, name="evaluation"),
    path("projects/<int:project_id>/evaluation/<int:job_id>/", evaluation.show, name="evaluation_result"),
    path("projects/<int:project_id>/evaluation/<int:job_id>/<str:name>", evaluation.download, name="evaluation_file"),
]
