"""`cltc cluster`, which needs no database."""

from pathlib import Path

import click

from discovery import file_options
from discovery.methods.names import LARGEST_SEED, METHODS
from jobs.console import progress_bar
from jobs.errors import UserError


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("-k", "--clusters", type=click.IntRange(min=1), required=True, help="How many clusters to make.")
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default="default",
    show_default=True,
    help="Ours, or the paper's: bisecting k-means with I2, or min-cut on the neighbour graph.",
)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0, show_default=True)
@click.option(
    "--encoder/--no-encoder",
    default=None,
    help="Add the sentence encoder. By default it is used for sentence-length texts, if it is installed.",
)
@file_options.lexicon
@file_options.lexicon_encoding
@file_options.encoding
@file_options.lang
def cluster(
    file: Path,
    clusters: int,
    method: str,
    seed: int,
    lexicon: Path | None,
    encoder: bool | None,
    encoding: str | None,
    lexicon_encoding: str | None,
    lang: str | None,
) -> None:
    """Cluster an article file across languages, or a CLUTO matrix (.mat).

    Prints each article's id, a tab and its cluster, in the file's order. Cluster 0 is the largest.
    """
    from corpus import lexicons
    from discovery.methods import encoder as sentence_encoder
    from discovery.methods.clustering import Clusterer
    from discovery.methods.inputs import read_input

    with progress_bar("Reading") as report:
        words = lexicons.load(lexicon, encoding=lexicon_encoding) if lexicon else None
        given = read_input(file, encoding=encoding, lang=lang)
        if clusters > len(given.ids):
            raise UserError("%(count)s articles cannot make %(k)s clusters.", count=len(given.ids), k=clusters)
        report(1, 3, "Placing the articles")
        encoded = sentence_encoder.encode_if_wanted(given.texts, given.counts, encoder)
        report(2, 3, "Clustering")
        clusterer = Clusterer(given.counts, seed, lexicon=words, is_matrix=given.texts is None, encoded=encoded)
        labels = clusterer.cluster(clusters, method)
    click.echo("\n".join(f"{name}\t{label}" for name, label in zip(given.ids, labels, strict=True)))
    for remark in given.remarks:
        click.echo(remark, err=True)
    if not given.is_complete:
        raise SystemExit(1)
