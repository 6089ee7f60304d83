"""Time Label Studio, doccano, Potato and CLTC, each on a loopback server that this script starts and stops.

export CLTC_PEERS=~/peers CLTC_DATA=...
python -m benchmarks.peers --install      once: a virtual environment for each, in CLTC_PEERS
python -m benchmarks.peers [TOOL...] [--articles 20000] [--judgments 20]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import inputs, support
from benchmarks.peers.doccano import Doccano
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.peers.ours import Cltc
from benchmarks.peers.potato import Potato
from benchmarks.peers.screen import label_by_keyboard, opening_mark
from benchmarks.peers.tool import Document, Tool

TOOLS: dict[str, type[Tool]] = {tool.name: tool for tool in (LabelStudio, Doccano, Potato, Cltc)}
# Potato lists at most 500 matches, and none of these has that many among 20,000 articles.
WORDS = ("污染", "环保", "空气", "水质", "生态")


def documents(count: int) -> list[Document]:
    articles = list(inputs.articles(count))
    random.Random(1).shuffle(articles)
    return [
        Document(id=uid, lang=lang, title=title, text=f"{opening_mark(number)} " + "\n".join(paragraphs))
        for number, (uid, lang, title, paragraphs) in enumerate(articles)
    ]


def warmed(call: Callable[[int], object], times: int) -> dict[str, float]:
    """Time `call(0)`, `call(1)` and so on. The first call warms the tool up and is not counted."""
    call(0)
    return support.repeated(call, range(1, times + 1))


def measure(tool: Tool, articles: list[Document], judgments: int) -> dict[str, object]:
    import_seconds = tool.load(articles)
    client = tool.annotator()
    saves = 3 * judgments
    assert tool.list_rows(client, 0) == 100
    figures: dict[str, object] = {
        "articles": len(articles),
        "import_per_second": round(len(articles) / import_seconds) if import_seconds > 0 else None,
        "save_label": warmed(lambda position: tool.save_label(client, position), saves),
        "list_100": warmed(lambda page: tool.list_rows(client, page % (len(articles) // 100)), 10),
        "search_zh": warmed(lambda number: tool.search(client, WORDS[number % len(WORDS)]), 2 * len(WORDS)),
        # Most of the tools match characters as they are. CLTC also finds the Traditional spelling, and so more.
        "search_zh_found": sum(tool.count_matches(client, word) for word in WORDS),
        "search_zh_present": sum(word in article["text"] for word in WORDS for article in articles),
    }
    labelling = label_by_keyboard(tool, client, position=saves + 1, judgments=judgments)
    figures |= {
        "key_to_next": support.percentiles([each / 1000 for each in labelling.milliseconds]),
        "keys_per_judgment": len(tool.judging_keys),
        "script_kb": round(labelling.script_bytes / 1000),
        "labels_given": saves + 1 + judgments,
        "labels_stored": tool.count_labels(client),
        "memory_mb": round(tool.megabytes()),
    }
    tool.stop()
    return figures | {"restart_seconds": round(tool.start(), 2)}


def install(tool: type[Tool]) -> None:
    subprocess.run([sys.executable, "-m", "venv", Path(os.environ["CLTC_PEERS"], tool.venv)], check=True)
    subprocess.run([tool.program("python"), "-m", "pip", "install", "--quiet", *tool.requirements], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tools", nargs="*", metavar="TOOL", help=f"any of {', '.join(TOOLS)}; by default all")
    parser.add_argument("--install", action="store_true", help="install the tools and time nothing")
    parser.add_argument("--articles", type=int, default=20_000)
    parser.add_argument("--judgments", type=int, default=20, help="labels given in the browser")
    options = parser.parse_args()
    if unknown := set(options.tools) - set(TOOLS):
        parser.error(f"unknown tool: {', '.join(unknown)}")
    chosen = [TOOLS[name] for name in options.tools or TOOLS]
    if "CLTC_PEERS" not in os.environ and any(kind.requirements for kind in chosen):
        parser.error("set CLTC_PEERS to the folder that holds the other tools")
    if options.judgments < 2 or options.articles < max(200, 10 * options.judgments):
        parser.error("use at least 2 judgments, 200 articles, and 10 articles a judgment")

    if options.install:
        for kind in chosen:
            if kind.requirements:
                install(kind)
        return
    articles = documents(options.articles)
    for kind in chosen:
        with tempfile.TemporaryDirectory(prefix=f"{kind.name}-") as home:
            tool = kind(Path(home))
            try:
                support.record(f"peer-{tool.name}-{len(articles)}", measure(tool, articles, options.judgments))
            finally:
                tool.stop()


if __name__ == "__main__":
    main()
