from django.urls import path

from corpus.api import articles, batches, search

urlpatterns = [
    path("batches/", batches.BatchList.as_view(), name="api-batches"),
    path("batches/<int:batch_id>/", batches.BatchDetail.as_view(), name="api-batch"),
    path("batches/<int:batch_id>/start/", batches.BatchStart.as_view(), name="api-batch-start"),
    path("batches/<int:batch_id>/cancel/", batches.BatchCancel.as_view(), name="api-batch-cancel"),
    path("batches/<int:batch_id>/remarks/", batches.RemarkList.as_view(), name="api-batch-remarks"),
    path("search/", search.Search.as_view(), name="api-search"),
    path("projects/<int:project_id>/search/", search.ProjectSearch.as_view(), name="api-project-search"),
    path("articles/", articles.ArticleList.as_view(), name="api-articles"),
    path("articles/<int:article_id>/", articles.ArticleDetail.as_view(), name="api-article"),
]
