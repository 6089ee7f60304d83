from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from cltc.health import healthz

APPS = ["jobs", "corpus", "annotation", "agreement", "discovery", "linking", "releases"]

handler500 = "cltc.middleware.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("language/", login_not_required(set_language), name="set_language"),
    *(path("api/", include(f"{app}.api")) for app in APPS),
    *(path("", include(f"{app}.urls")) for app in APPS),
]
