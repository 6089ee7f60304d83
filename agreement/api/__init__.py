from agreement.api import report

urlpatterns = [*report.urlpatterns]
