from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import Endpoint
from discovery.models import Options
from discovery.services import lexicon_files, options


class DiscoveryOptionsSerializer(serializers.ModelSerializer[Options]):
    class Meta:
        model = Options
        fields = [*options.DISCOVERY, *options.EXPANSION, "lexicon_name"]
        read_only_fields = ["lexicon_name"]


class LexiconSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="CC-CEDICT, HowNet.txt or a two-column glossary.")
    encoding = serializers.CharField(required=False, allow_blank=True, max_length=40)
    taxonomy = serializers.ListField(child=serializers.FileField(), required=False, help_text="HowNet's sememe trees.")


class OptionsDetail(Endpoint):
    serializer_class = DiscoveryOptionsSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """Read how a project discovers and expands topics."""
        return self.reply(Options.of(self.project()))

    def patch(self, request: Request, project_id: int) -> Response:
        """Change the options that are given."""
        return self.reply(options.update(self.project(), **self.body(self.serializer_class)))


class Lexicon(Endpoint):
    serializer_class = LexiconSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(responses={204: None})
    def put(self, request: Request, project_id: int) -> Response:
        """Give the project a lexicon of its own."""
        lexicon_files.replace(self.project(), **self.body(self.serializer_class))
        return Response(status=204)

    def delete(self, request: Request, project_id: int) -> Response:
        """Go back to the bundled CC-CEDICT."""
        lexicon_files.remove(self.project())
        return Response(status=204)
