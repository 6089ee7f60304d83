from django.urls import path

from releases.views import pages

app_name = "releases"
urlpatterns = [
    path("projects/import/", pages.project_import, name="import"),
    path("projects/<int:project_id>/releases/", pages.release_list, name="list"),
    path("releases/<int:release_id>/download/", pages.download, name="download"),
    path("releases/<int:release_id>/delete/", pages.delete, name="delete"),
]
