from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import access
from corpus.importing import intake, services
from corpus.models import Batch, Language, Remark
from jobs.api import JobSerializer
from jobs.templatetags.said import said


class BatchSerializer(serializers.ModelSerializer[Batch]):
    state = serializers.CharField(read_only=True, help_text="waiting, importing, stopped, ready or deleting")
    job = JobSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Batch
        fields = [
            "id",
            "name",
            "created_at",
            "state",
            "imported",
            "already_present",
            "rejected",
            "tally",
            "options",
            "job",
        ]


class NewBatchSerializer(serializers.Serializer[None]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), required=False)
    path = serializers.CharField(required=False, help_text="A file or folder within CLTC_IMPORT_FOLDERS.")
    name = serializers.CharField(required=False, max_length=200)
    encoding = serializers.CharField(required=False, max_length=40)
    lang = serializers.ChoiceField(Language.choices, required=False)
    date_order = serializers.ChoiceField(["dmy", "mdy", "ymd"], required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.get("files")) == ("path" in attrs):
            raise serializers.ValidationError("Give either files or a path.")
        return attrs


class RemarkSerializer(serializers.ModelSerializer[Remark]):
    message = serializers.SerializerMethodField()

    class Meta:
        model = Remark
        fields = ["is_reject", "file", "line", "message"]

    def get_message(self, remark: Remark) -> str:
        return said(remark.message)


class BatchView(generics.GenericAPIView[Batch]):
    serializer_class = BatchSerializer
    queryset = Batch.objects.select_related("job")
    lookup_url_kwarg = "batch_id"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        access.require_admin(request.user)

    def reply(self, batch: Batch, status: int) -> Response:
        return Response(BatchSerializer(Batch.objects.get(pk=batch.pk)).data, status)


class BatchList(BatchView, generics.ListAPIView[Batch]):
    """List the batches, newest first."""

    @extend_schema(request=NewBatchSerializer, responses={202: BatchSerializer})
    def post(self, request: Request) -> Response:
        """Import uploaded `files`, or a `path` on the server. Fetch the batch until it is ready or stopped."""
        intake.check_upload_size(int(request.headers.get("Content-Length") or 0))
        given = NewBatchSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        options = dict(given.validated_data)
        files, path = options.pop("files", None), options.pop("path", None)
        batch = intake.from_uploads(files, **options) if files else intake.from_server(path, **options)
        services.start(batch, by=request.user)  # type: ignore[arg-type]
        return self.reply(batch, 202)


class BatchDetail(BatchView, generics.RetrieveAPIView[Batch]):
    """Fetch a batch's state and counts."""

    @extend_schema(responses={202: JobSerializer, 204: None})
    def delete(self, request: Request, batch_id: int) -> Response:
        """Delete a batch that no round uses, with its articles."""
        job = services.delete(self.get_object(), by=request.user)  # type: ignore[arg-type]
        return Response(JobSerializer(job).data, 202) if job else Response(status=204)


class BatchStart(BatchView):
    @extend_schema(request=None, responses={202: BatchSerializer})
    def post(self, request: Request, batch_id: int) -> Response:
        """Start a batch that waits, or resume one that stopped."""
        batch = self.get_object()
        services.start(batch, by=request.user)  # type: ignore[arg-type]
        return self.reply(batch, 202)


class BatchCancel(BatchView):
    @extend_schema(request=None)
    def post(self, request: Request, batch_id: int) -> Response:
        """Stop an import, which can then be resumed or deleted."""
        batch = self.get_object()
        services.cancel(batch)
        return self.reply(batch, 200)


class RemarkList(generics.ListAPIView[Remark]):
    """List a batch's rejected records and notes, in the order of its files."""

    serializer_class = RemarkSerializer
    queryset = Remark.objects.none()

    def get_queryset(self) -> QuerySet[Remark]:
        access.require_admin(self.request.user)
        return get_object_or_404(Batch, pk=self.kwargs["batch_id"]).remarks.all()
