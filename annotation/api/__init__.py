from annotation.api import labelling, schema

urlpatterns = [
    *schema.urlpatterns,
    *labelling.urlpatterns,
]
