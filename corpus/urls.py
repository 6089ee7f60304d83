from django.urls import path

from corpus.views import articles, batches, new_batch, search

app_name = "corpus"
urlpatterns = [
    path("batches/", batches.batch_list, name="batches"),
    path("batches/upload/", new_batch.upload, name="upload"),
    path("batches/server/", new_batch.server_folder, name="server_folder"),
    path("batches/<int:batch_id>/", batches.batch, name="batch"),
    path("batches/<int:batch_id>/progress/", batches.progress, name="progress"),
    path("batches/<int:batch_id>/start/", batches.start, name="start"),
    path("batches/<int:batch_id>/cancel/", batches.cancel, name="cancel"),
    path("batches/<int:batch_id>/delete/", batches.delete, name="delete"),
    path("batches/<int:batch_id>/rejects.csv", batches.rejects, name="rejects"),
    path("search/", search.everything, name="search"),
    path("projects/<int:project_id>/search/", search.in_project, name="project_search"),
    path("projects/<int:project_id>/search/add/", search.add_to_topic, name="add_to_topic"),
    path("articles/<int:article_id>/", articles.article, name="article"),
]
