from annotation.api import accounts, labelling, members, projects, rounds, schema, topics

urlpatterns = [
    *schema.urlpatterns,
    *accounts.urlpatterns,
    *projects.urlpatterns,
    *members.urlpatterns,
    *topics.urlpatterns,
    *rounds.urlpatterns,
    *labelling.urlpatterns,
]
