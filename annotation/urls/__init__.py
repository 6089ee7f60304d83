from annotation.urls import accounts, supervising

app_name = "annotation"
urlpatterns = [
    *accounts.urlpatterns,
    *supervising.urlpatterns,
]
