from typing import Any, cast

from django.contrib.auth.models import User
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response

from annotation import access
from annotation.models import Project
from jobs.api import JobSerializer
from jobs.models import Job


class ProjectView(GenericAPIView[Any]):
    """A route for the supervisors of the project in its path."""

    @property
    def project(self) -> Project:
        return access.supervised_project(self.request.user, self.kwargs["project_id"])

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def posted(self) -> dict[str, Any]:
        serializer = self.get_serializer(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status=202)
