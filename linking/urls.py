from django.urls import path

from linking.views import indexes, project

app_name = "linking"
urlpatterns = [
    path("links/", indexes.index, name="index"),
    path("links/build/", indexes.build, name="build"),
    path("links/<str:name>/delete/", indexes.delete, name="delete"),
    path("projects/<int:project_id>/links/", project.choose, name="project"),
]
