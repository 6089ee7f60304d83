from django.urls import path

from agreement.views import consistency, report

app_name = "agreement"
urlpatterns = [
    path("projects/<int:project_id>/consistency/", consistency.consistency, name="consistency"),
    path("projects/<int:project_id>/agreement/", report.show, name="report"),
    path("projects/<int:project_id>/agreement/report.csv", report.download, {"kind": "csv"}, name="report_csv"),
    path("projects/<int:project_id>/agreement/report.tex", report.download, {"kind": "tex"}, name="report_latex"),
]
