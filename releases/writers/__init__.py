"""One writer for each format. All are fed in one pass: the topics with their labels, then the articles."""

from pkgutil import resolve_name

from releases.contents import Options
from releases.output import Output
from releases.writers.base import Writer
from releases.writers.tabular import AnnotationsWriter, JsonLinesWriter

# By name, so that the web server does not load NumPy.
OPTIONAL = {
    "xml": "releases.writers.paper:PaperXmlWriter",
    "csv": "releases.writers.tabular:CsvWriter",
    "qrels": "releases.writers.qrels:QrelsWriter",
    "cluto": "releases.writers.cluto:ClutoWriter",
}


def writers_for(options: Options, output: Output) -> list[Writer]:
    """Every release has the JSON Lines files: they alone hold everything exactly, so they are what is read back."""
    kinds = [JsonLinesWriter, *(resolve_name(OPTIONAL[name]) for name in options.formats if name in OPTIONAL)]
    if options.annotators:
        kinds.append(AnnotationsWriter)
    return [kind(output) for kind in kinds]
