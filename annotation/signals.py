"""How the apps above this one take part in a round."""

from django.dispatch import Signal

candidates_prepared = Signal()
"""Sent with `project` and unsaved `candidates`, each with its `article`. Receivers fill `similar_id` and `links`."""

round_reviewable = Signal()
"""Sent with `round` inside the transaction that makes it reviewable, so that a job started then cannot be lost."""
