import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

application = get_wsgi_application()
reverse("healthz")  # Load the views before the processes fork, so that they share them.
gc.freeze()
