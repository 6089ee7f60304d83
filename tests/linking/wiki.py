"""A small made-up wiki, written as the files that Wikimedia publishes."""

import bz2
import gzip
from xml.sax.saxutils import escape, quoteattr

ENGLISH = {
    "Yangtze": "The '''Yangtze''' is the longest [[river]] in [[China]]. "
    "It reaches the sea at [[Shanghai]].[[Category:Rivers]]",
    "Shanghai": "'''Shanghai''' is a city in [[China]], on the [[Chang Jiang]].[[Category:Cities]]",
    "China": "'''China''' is a country in Asia. Its largest city is [[Shanghai]].",
    "River": "A '''river''' is a natural stream, such as the [[Yangtze]].[[Category:Rivers]]",
    "Mercury (planet)": "'''Mercury''' is the first planet.",
    "Mercury (element)": "'''Mercury''' is a liquid metal.",
    "Mercury": "'''Mercury''' may be: [[Mercury (planet)]], [[Mercury (element)]] or see [[China]].{{disambiguation}}",
    "Water pollution": "'''Water pollution''' harms a [[river]] such as the [[Yangtze]].",
    "Chang Jiang": "#REDIRECT [[Yangtze]]",
}
CHINESE = {
    "长江": "'''长江'''是[[中国]]最长的[[河流]]，在[[上海市|上海]]入海。",
    "上海市": "'''上海市'''在[[中國]]东部，位于[[扬子江]]口。[[长江]]流经此地。",
    "中国": "'''中国'''有[[长江]]和[[上海市|上海]]。",
    "河流": "[[长江]]是一条河流，流过[[小村]]。",
    "小村": "小村在[[长江]]边。",
    "扬子江": "#重定向 [[长江]]",
}
# 小村 has no English page, and "Water pollution" no Chinese one.
LANGUAGE_LINKS = {1: "Yangtze", 2: "Shanghai", 3: "China", 4: "River"}


def dump(lang, pages, namespace=0):
    entries = "".join(
        f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id>"
        f"<revision><id>9{number}</id><text>{escape(text)}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang={quoteattr(lang)}>'
        f"<siteinfo><case>first-letter</case></siteinfo>\n{entries}</mediawiki>\n"
    ).encode()


def langlinks(links):
    rows = ",".join(f"({number},'de','X'),({number},'en','{title}')" for number, title in links.items())
    return f"CREATE TABLE `langlinks` (\n);\nINSERT INTO `langlinks` VALUES {rows};\n".encode()


def write(folder):
    files = {
        "enwiki-pages-articles.xml.bz2": bz2.compress(dump("en", ENGLISH)),
        "zhwiki-pages-articles.xml": dump("zh", CHINESE),
        "zhwiki-langlinks.sql.gz": gzip.compress(langlinks(LANGUAGE_LINKS)),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def titles(linker, text, method="ours", lang="zh"):
    """Return the anchors and English titles of a text's links, best first."""
    from linking.readers.records import Article

    links = linker.link(Article("a", lang, "", text), method)
    return [(text[link.start : link.end], linker.tables.titles[link.target]) for link in links]
