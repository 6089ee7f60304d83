from django.urls import include, path

from cltc.health import healthz

APPS = ["jobs", "corpus", "annotation", "agreement", "discovery", "linking", "releases"]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("i18n/", include("django.conf.urls.i18n")),
    *(path("api/", include(f"{app}.api")) for app in APPS),
    *(path("", include(f"{app}.urls")) for app in APPS),
]
