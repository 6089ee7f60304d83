from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.pagination import CursorPagination

from annotation import access
from corpus.models import Article, Language


class StoredArticleSerializer(serializers.ModelSerializer[Article]):
    class Meta:
        model = Article
        fields = ["id", "uid", "original_id", "batch", "lang", "title", "text", "date", "source", "type", "copy_of"]


class ArticleFilterSerializer(serializers.Serializer[None]):
    uid = serializers.CharField(required=False)
    batch = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    lang = serializers.ChoiceField(Language.choices, required=False)
    copy_of = serializers.IntegerField(required=False, help_text="The id of the first article of a group of copies.")


class ArticlePages(CursorPagination):
    """The millionth page costs what the first does."""

    ordering = "pk"
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class ArticleView(generics.GenericAPIView[Article]):
    serializer_class = StoredArticleSerializer
    queryset = Article.objects.none()
    lookup_url_kwarg = "article_id"

    def get_queryset(self) -> QuerySet[Article]:
        return access.readable_articles(self.request.user)


@extend_schema(parameters=[ArticleFilterSerializer])
class ArticleList(ArticleView, generics.ListAPIView[Article]):
    """List the articles that you may read: all for an admin, their projects' selections for a supervisor."""

    pagination_class = ArticlePages

    def get_queryset(self) -> QuerySet[Article]:
        filters = ArticleFilterSerializer(data=self.request.query_params)
        filters.is_valid(raise_exception=True)
        return super().get_queryset().filter(**filters.validated_data)


class ArticleDetail(ArticleView, generics.RetrieveAPIView[Article]):
    """Fetch one article."""
