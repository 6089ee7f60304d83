from agreement.api import consistency, report

urlpatterns = [*consistency.urlpatterns, *report.urlpatterns]
