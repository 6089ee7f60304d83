"""One writer for each format. All are fed in one pass: the topics with their labels, then the articles."""

from releases.contents import Options
from releases.output import Output
from releases.writers.base import Writer
from releases.writers.cluto import ClutoWriter
from releases.writers.paper import PaperXmlWriter
from releases.writers.qrels import QrelsWriter
from releases.writers.tabular import AnnotationsWriter, CsvWriter, JsonLinesWriter

OPTIONAL: dict[str, type[Writer]] = {
    "xml": PaperXmlWriter,
    "csv": CsvWriter,
    "qrels": QrelsWriter,
    "cluto": ClutoWriter,
}


def writers_for(options: Options, output: Output) -> list[Writer]:
    """Every release has the JSON Lines files: they alone hold everything exactly, so they are what is read back."""
    kinds: list[type[Writer]] = [JsonLinesWriter, *(OPTIONAL[name] for name in options.formats if name in OPTIONAL)]
    if options.annotators:
        kinds.append(AnnotationsWriter)
    return [kind(output) for kind in kinds]
