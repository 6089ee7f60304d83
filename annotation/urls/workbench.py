from django.urls import path

from annotation.views import workbench

urlpatterns = [
    path("projects/<int:project_id>/workbench/", workbench.resume, name="workbench"),
    path("workbench/<int:assignment_id>/", workbench.workbench, name="workbench_round"),
]
