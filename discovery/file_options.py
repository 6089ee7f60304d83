"""The options of the commands that read an article file."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

lexicon = click.option("--lexicon", type=FILE, help="A CC-CEDICT file, HowNet.txt or a two-column glossary.")
lexicon_encoding = click.option("--lexicon-encoding", help="The encoding of the lexicon, if it is not UTF-8.")
encoding = click.option("--encoding", help="The encoding of FILE, if it is not UTF-8.")
lang = click.option("--lang", help="The language (zh or en) of articles that do not state one.")
