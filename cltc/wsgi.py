import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from corpus.text.folding import folding_table

# A page's matrices are small. On a busy machine, threads that wait for each other make it several times slower.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

application = get_wsgi_application()
# Load the views and the table before the processes fork, so that they share them.
reverse("healthz")
folding_table()
gc.freeze()
