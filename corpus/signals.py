from django.dispatch import Signal

reindexed = Signal()
"""Sent when every article's terms have been made again, so that apps can drop what they derived from the old ones."""
