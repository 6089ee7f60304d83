"""The XML of the CLTC paper's section 2.1: a topic file, a relation file, and the files that their paths name."""

import hashlib
import re
from importlib import resources

from releases.contents import FinalLabel, ReleasedArticle, ReleasedTopic
from releases.output import Output
from releases.writers.base import Writer

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
# XML 1.0 has no way to write these, not even as character references.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
PLAIN_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))[A-Za-z0-9][A-Za-z0-9._-]{0,99}")


class PaperXmlWriter(Writer):
    def __init__(self, output: Output) -> None:
        super().__init__(output)
        output.add("cltc.xsd", (resources.files(__package__) / "cltc.xsd").read_bytes())
        self._topics = output.stream("topics.xml")
        self._topics.write(DECLARATION + "<topics>\n")
        self._relations = output.stream("relations.xml")
        self._relations.write(DECLARATION + "<relations>\n")

    def topic(self, topic: ReleasedTopic, labels: list[FinalLabel]) -> None:
        topic_id, path = escape(topic.id), f"topics/{file_name(topic.id)}"
        self.output.add(path, _topic_file(topic).encode())
        self._topics.write(
            f"  <topic>\n    <topic_id>{topic_id}</topic_id>\n    <topic_path>{path}</topic_path>\n  </topic>\n"
        )
        self._relations.write(f"  <topic>\n    <topic_id>{topic_id}</topic_id>\n")
        self._relations.writelines(
            "    <article>\n"
            f"      <article_id>{escape(label.article_id)}</article_id>\n"
            f"      <article_path>{article_path(label.article_id)}</article_path>\n"
            f"      <article_lang>{label.lang}</article_lang>\n"
            f"      <article_label>{label.label}</article_label>\n"
            "    </article>\n"
            for label in labels
        )
        self._relations.write("  </topic>\n")

    def article(self, article: ReleasedArticle, terms: str) -> None:
        self.output.add(article_path(article.id), _article_file(article).encode())

    def finish(self) -> None:
        self._topics.write("</topics>\n")
        self._relations.write("</relations>\n")


def escape(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    return FORBIDDEN.sub("\ufffd", text)


def file_name(id: str) -> str:
    """Use the id itself where every file system takes it, and otherwise its safe part with a hash of the whole."""
    if PLAIN_NAME.fullmatch(id):
        return f"{id}.xml"
    return f"_{re.sub('[^A-Za-z0-9]+', '-', id)[:40]}-{hashlib.sha256(id.encode()).hexdigest()[:16]}.xml"


def article_path(id: str) -> str:
    """Spread articles over 256 folders, since file managers stall on one that holds 100,000 files."""
    return f"articles/{hashlib.sha256(id.encode()).hexdigest()[:2]}/{file_name(id)}"


def _topic_file(topic: ReleasedTopic) -> str:
    def keywords(lang: str, words: list[str]) -> str:
        listed = "".join(f"    <keyword>{escape(word)}</keyword>\n" for word in words)
        return f'  <topic_keywords lang="{lang}">\n{listed}  </topic_keywords>\n'

    return (
        f"{DECLARATION}<topic>\n"
        f"  <topic_id>{escape(topic.id)}</topic_id>\n"
        f'  <topic_name lang="en">{escape(topic.name_en)}</topic_name>\n'
        f'  <topic_name lang="zh">{escape(topic.name_zh)}</topic_name>\n'
        f"  <topic_scope>{escape(topic.scope)}</topic_scope>\n"
        f"{keywords('en', topic.keywords_en)}{keywords('zh', topic.keywords_zh)}"
        "</topic>\n"
    )


def _article_file(article: ReleasedArticle) -> str:
    elements = {
        "id": article.id,
        "original_id": article.original_id,
        "text_hash": article.text_hash,
        "lang": article.lang,
        "date": article.date,
        "source": article.source,
        "type": article.type,
        "title": article.title,
        "text": article.text,
    }
    lines = [f"  <article_{tag}>{escape(text)}</article_{tag}>\n" for tag, text in elements.items() if text is not None]
    return f"{DECLARATION}<article>\n{''.join(lines)}</article>\n"
