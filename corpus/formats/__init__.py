"""Article files and tables as people really have them. Nothing here imports Django."""

from corpus.formats.articles import check_options, read_articles
from corpus.formats.folders import list_files
from corpus.formats.records import Note, Record, Reject

__all__ = ["Note", "Record", "Reject", "check_options", "list_files", "read_articles"]
