"""The shapes that the annotator's and the supervisor's judging routes share."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.exceptions import APIException
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.base import LARGEST_ID, Endpoint
from annotation.models import Value
from annotation.services.labelling import Answer
from annotation.services.writes import LONGEST_NOTE, Write
from annotation.workbench import page

MOST_WRITES = 1000
MOST_TEXTS = 100


class SomeoneElse(APIException):
    status_code = 412
    default_detail = _("Someone else has signed in at this browser.")


class IsPageOwner(IsAuthenticated):
    """A page left open must not send one person's queue under the next person's sign-in."""

    def has_permission(self, request: Request, view: APIView) -> bool:
        if not super().has_permission(request, view):
            return False
        if request.headers.get("X-Page-Owner") not in (None, page.owner(request.user)):
            raise SomeoneElse
        return True


class WriteSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="Chosen by the writer. A repeated id gets its first answer.")
    candidate = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    value = serializers.ChoiceField(Value.values, allow_blank=True, help_text="Empty takes the label back.")
    note = serializers.CharField(max_length=LONGEST_NOTE, allow_blank=True, default="")
    replaces = serializers.UUIDField(allow_null=True, default=None, help_text="The `version` that this one replaces.")


class LabelWritesSerializer(serializers.Serializer):
    writes = WriteSerializer(many=True, max_length=MOST_WRITES)  # type: ignore[call-arg]


class StateSerializer(serializers.Serializer):
    candidate = serializers.IntegerField()
    value = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)
    version = serializers.UUIDField(allow_null=True)


class RefusalSerializer(serializers.Serializer):
    candidate = serializers.IntegerField()
    value = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)
    reason = serializers.CharField()
    met = serializers.UUIDField(allow_null=True, help_text="The version that is stored instead.")


class AnswerSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    outcome = serializers.ChoiceField(["saved", "refused"])
    reason = serializers.CharField(allow_blank=True)
    state = StateSerializer(allow_null=True)


class AnswersSerializer(serializers.Serializer):
    answers = AnswerSerializer(many=True)


def spans_field() -> serializers.ListField:
    pair = serializers.ListField(child=serializers.IntegerField())
    return serializers.ListField(child=pair, help_text="Pairs of start and end, in code points.")


class RowSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    lang = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    marks = spans_field()
    date = serializers.DateField(allow_null=True)
    copies = serializers.IntegerField()
    similar = serializers.IntegerField(allow_null=True, help_text="The most similar candidate of the other language.")


class MarksSerializer(serializers.Serializer):
    title = spans_field()
    text = spans_field()


class CandidateTextSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    uid = serializers.CharField()
    source = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    title = serializers.CharField(allow_blank=True)
    text = serializers.CharField(allow_blank=True)
    marks = MarksSerializer()
    links = serializers.ListField(child=serializers.DictField())


class CandidateTextsSerializer(serializers.Serializer):
    texts = CandidateTextSerializer(many=True)


class WantedTextsSerializer(serializers.Serializer):
    candidates = serializers.RegexField(
        rf"^[0-9]{{1,18}}(,[0-9]{{1,18}}){{0,{MOST_TEXTS - 1}}}$",
        help_text=f"Up to {MOST_TEXTS} ids, with commas between.",
    )


class JudgingEndpoint(Endpoint):
    permission_classes = [IsPageOwner]

    def wanted_texts(self) -> list[int]:
        return [int(pk) for pk in self.query(WantedTextsSerializer)["candidates"].split(",")]

    def writes(self, serializer: type[serializers.Serializer]) -> list[Write]:
        return [Write(**write) for write in self.body(serializer)["writes"]]

    def answer(self, writes: Sequence[Write], answers: Iterable[Answer]) -> Response:
        found = [
            {"id": write.id, "outcome": "refused" if refusal else "saved", "reason": refusal, "state": state}
            for write, (refusal, state) in zip(writes, answers, strict=True)
        ]
        return Response({"answers": found})
