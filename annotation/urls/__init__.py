from annotation.urls import accounts, supervising, workbench

app_name = "annotation"
urlpatterns = [
    *accounts.urlpatterns,
    *supervising.urlpatterns,
    *workbench.urlpatterns,
]
