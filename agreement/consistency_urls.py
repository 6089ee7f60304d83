from django.urls import path

from agreement.views.consistency import consistency

urlpatterns = [path("projects/<int:project_id>/consistency/", consistency, name="consistency")]
