from django.urls import path

from jobs.views import pages

app_name = "jobs"
urlpatterns = [
    path("jobs/", pages.job_list, name="list"),
    path("jobs/<int:job_id>/", pages.status, name="status"),
    path("jobs/<int:job_id>/cancel/", pages.cancel, name="cancel"),
]
