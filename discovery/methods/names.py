"""The choices that commands and forms offer. Importing this loads no numeric library."""

METHODS = ("default", "bisecting", "graph")
ALIGNMENTS = ("space", "keywords")
LARGEST_SEED = 2**31 - 1
