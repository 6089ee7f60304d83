"""The OpenAPI schema, and a browser for it that needs no other host."""

from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    # The library's own page has inline styles and scripts, which the Content-Security-Policy forbids.
    path("docs/", login_not_required(TemplateView.as_view(template_name="annotation/api.html")), name="api-docs"),
]
