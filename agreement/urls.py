from django.urls import path

from agreement import consistency_urls
from agreement.views import report

app_name = "agreement"
urlpatterns = [
    *consistency_urls.urlpatterns,
    path("projects/<int:project_id>/agreement/", report.show, name="report"),
    path("projects/<int:project_id>/agreement/report.csv", report.download, {"kind": "csv"}, name="report_csv"),
    path("projects/<int:project_id>/agreement/report.tex", report.download, {"kind": "tex"}, name="report_latex"),
]
