from django.urls import URLPattern, URLResolver, include, path

from annotation.views import assignments, dashboard, members, projects, records, topics

topic_patterns = [
    path("", topics.topic_page, name="topic"),
    path("edit/", topics.edit_topic, name="edit_topic"),
    path("drop/", topics.set_dropped, {"dropped": True}, name="drop_topic"),
    path("restore/", topics.set_dropped, {"dropped": False}, name="restore_topic"),
    path("keyword-round/", topics.keyword_round, name="keyword_round"),
    path("articles/", records.browse, name="browse"),
    path("history/", records.topic_history, name="history"),
]

project_patterns: list[URLPattern | URLResolver] = [
    path("", dashboard.dashboard, name="dashboard"),
    path("settings/", projects.settings, name="settings"),
    path("settings/batches/", projects.add_batches, name="add_batches"),
    path("members/", members.members_page, name="members"),
    path("members/<int:member_id>/role/", members.change_role, name="change_role"),
    path("members/<int:member_id>/remove/", members.remove_member, name="remove_member"),
    path("members/invitations/<int:invitation_id>/revoke/", members.revoke_invitation, name="revoke_invitation"),
    path("topics/", topics.topic_list, name="topics"),
    path("topics/new/", topics.new_topic, name="new_topic"),
    path("topics/<int:topic_id>/", include(topic_patterns)),
    path("topics/rounds/<int:round_id>/", assignments.round_page, name="round"),
    path("topics/rounds/<int:round_id>/assign/", assignments.assign_one, name="assign_one"),
    path("topics/rounds/<int:round_id>/seats/", assignments.set_seats, name="set_seats"),
    path("assign/", assignments.assign_many, name="assign"),
    path("assignments/<int:assignment_id>/reopen/", assignments.reopen, name="reopen"),
    path("assignments/<int:assignment_id>/withdraw/", assignments.withdraw, name="withdraw"),
]

urlpatterns = [
    path("projects/new/", projects.new_project, name="new_project"),
    path("projects/new/size/", projects.selection_size, name="selection_size"),
    path("projects/<int:project_id>/", include(project_patterns)),
    path("join/<str:secret>/", members.join, name="join"),
]
