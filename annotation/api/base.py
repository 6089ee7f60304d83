"""What the API's routes share."""

from collections.abc import Collection
from typing import Any, TypeVar, cast

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.openapi import AutoSchema
from rest_framework import generics, serializers
from rest_framework.response import Response

from annotation import access
from annotation.models import Project, Topic
from jobs.errors import UserError

Row = TypeVar("Row", bound=Model)
LARGEST_ID = 2**63 - 1


class Summarised(AutoSchema):
    def get_summary(self) -> str:
        """Return the docstring's first sentence, which the API's browser shows beside the path."""
        return self.get_description().partition(". ")[0].removesuffix(".")


class Endpoint(generics.GenericAPIView[Any]):
    schema = Summarised()

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def project(self) -> Project:
        return access.supervised_project(self.user, self.kwargs["project_id"])

    def topic(self) -> Topic:
        visible = access.supervised_topics(self.user).select_related("project")
        return get_object_or_404(visible, pk=self.kwargs["topic_id"])

    def body(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        return _valid(serializer, self.request.data)

    def query(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        return _valid(serializer, self.request.query_params)

    def reply(self, found: object, status: int = 200) -> Response:
        return Response(self.get_serializer(found).data, status)


class ListEndpoint(Endpoint, generics.ListAPIView[Any]):
    pass


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_ID, **options)


def ids_field(most: int = 5000, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=id_field(), max_length=most, **options)


def named_in_body(rows: QuerySet[Row], ids: Collection[int]) -> QuerySet[Row]:
    """Return the rows with these ids. A hidden one is refused in the same words as a missing one."""
    found = rows.filter(pk__in=ids)
    if unknown := set(ids) - {row.pk for row in found}:
        raise UserError("These ids name nothing that can be used here: %(ids)s.", ids=sorted(unknown)[:10])
    return found


def _valid(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    bound = serializer(data=data)
    bound.is_valid(raise_exception=True)
    return dict(bound.validated_data)
