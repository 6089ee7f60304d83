import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

# A page's matrices are small. On a busy machine, threads that wait for each other make it several times slower.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

application = get_wsgi_application()
reverse("healthz")  # Load the views before the processes fork, so that they share them.
gc.freeze()
