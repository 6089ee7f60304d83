from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from jobs import queueing
from jobs.models import Job
from jobs.templatetags.said import said


class JobSerializer(serializers.ModelSerializer[Job]):
    error = serializers.SerializerMethodField()
    lacks_worker = serializers.BooleanField(read_only=True)

    class Meta:
        model = Job
        fields = [
            *("id", "kind", "project_id", "state", "stage", "done", "total", "result", "error", "lacks_worker"),
            *("created_at", "started_at", "ended_at"),
        ]

    def get_error(self, job: Job) -> str | None:
        return said(job.error) if job.error else None


class JobView(generics.GenericAPIView[Job]):
    serializer_class = JobSerializer
    queryset = Job.objects.none()
    lookup_url_kwarg = "job_id"

    def get_queryset(self) -> QuerySet[Job]:
        return access.jobs_for(self.request.user).order_by("-pk")


class JobList(JobView, generics.ListAPIView[Job]):
    """List the jobs that you may see, newest first."""


class JobDetail(JobView, generics.RetrieveAPIView[Job]):
    """Follow a job until its state is done, failed or cancelled."""


class JobCancel(JobView):
    @extend_schema(request=None)
    def post(self, request: Request, job_id: int) -> Response:
        """Cancel a job that has not ended."""
        job = self.get_object()
        queueing.cancel(job)
        return Response(JobSerializer(job).data)


urlpatterns = [
    path("jobs/", JobList.as_view(), name="api-jobs"),
    path("jobs/<int:job_id>/", JobDetail.as_view(), name="api-job"),
    path("jobs/<int:job_id>/cancel/", JobCancel.as_view(), name="api-job-cancel"),
]
