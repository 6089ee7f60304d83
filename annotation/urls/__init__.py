from annotation.urls import accounts

app_name = "annotation"
urlpatterns = [
    *accounts.urlpatterns,
]
