"""MediaWiki's XML dumps, of any version since 0.3."""

from collections.abc import Iterator

from lxml import etree

from corpus.formats import Note
from corpus.formats.files import Source
from jobs.errors import UserError
from linking.readers import sources, wikitext
from linking.readers.records import Page, Redirect, by_title
from linking.readers.wikitext import Site


def read(source: Source) -> Iterator[Page | Redirect | Note]:
    parser = etree.XMLPullParser(tag=("{*}siteinfo", "{*}page"), huge_tree=True, resolve_entities=False)
    site, count, fault = None, 0, None
    with source.unpacked() as stream:
        while not fault and (block := stream.read(1 << 16)):
            try:
                parser.feed(block)
            except etree.XMLSyntaxError as error:
                fault = error
            for _, element in parser.read_events():
                site = site or _site(element.getparent(), source)
                if etree.QName(element).localname == "page":
                    count += 1
                    if record := _record(element, site):
                        yield record
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
    if fault:
        raise sources.malformed(source, fault)
    try:
        parser.close()
    except etree.XMLSyntaxError:
        cut = UserError(
            "The dump is cut off or damaged. Its first %(count)s pages are whole and were read.", count=count
        )
        yield Note(source.name, cut.message)


def _site(root: etree._Element, source: Source) -> Site:
    if not (lang := sources.wiki_language(source, root.get(sources.XML_LANG, ""))):
        raise sources.unknown_language(source)
    names = {
        name.text.lower(): name.get("key", "") for name in root.iterfind("{*}siteinfo/*/{*}namespace") if name.text
    }
    return Site(lang, root.findtext("{*}siteinfo/{*}case") != "case-sensitive", names)


def _record(element: etree._Element, site: Site) -> Page | Redirect | None:
    title = element.findtext("{*}title", "")
    prefix, colon, _ = title.partition(":")
    namespace = element.findtext("{*}ns") or (colon and site.namespaces.get(prefix.lower())) or "0"
    if namespace.strip() != "0" or not title:
        return None
    title = site.title(title)
    page_id = element.findtext("{*}id", "").strip() or title
    revisions = element.findall("{*}revision")
    text = revisions[-1].findtext("{*}text", "") if revisions else ""
    marker, written = element.find("{*}redirect"), wikitext.REDIRECT.match(text)
    if marker is not None or written:
        target = (marker is not None and marker.get("title")) or (written[1] if written else "")
        return Redirect(site.lang, title, by_title(site.title(target)))
    return wikitext.parse(Page(page_id, site.lang, title), text, site)
