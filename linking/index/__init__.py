"""The link index: a folder of arrays that is built by streaming and used from disk."""
