from annotation.api import schema

urlpatterns = [
    *schema.urlpatterns,
]
