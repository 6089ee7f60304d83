"""Turn wikitext into plain text with the offsets of its links.

Templates are not expanded, so only their nesting matters, and regular expressions do that many times faster than a
full parser. On a dump of tens of gigabytes this is the slowest step of a build.
"""

import html
import re
from dataclasses import dataclass, field

from linking.readers.records import LANGUAGES, Page, by_title

FILE_NAMESPACES = {"file", "image", "文件", "档案", "檔案", "图像", "圖像", "图片", "圖片", "ファイル", "画像"}
CATEGORY_NAMESPACES = {"category", "分类", "分類", "カテゴリ"}
REDIRECT = re.compile(r"\s*[#＃](?:redirect|重定向|重新導向|転送|リダイレクト)\s*:?\s*\[\[([^\]|]+)", re.I)

_DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:(?:[\w -]{1,30} )?disambig(?:uation)?|dab|disamb|[a-z]{2,5}dis|[^{}|]{0,8}消歧[义義]页?頁?|"
    r"(?:\w{1,8}の)?曖昧さ回避|aimai)\s*[|}]|__DISAMBIG__",
    re.I,
)
_TITLE_SPACES = re.compile(r"[\s_\u180e]+")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_UNSEEN_TAGS = "ref|references|math|chem|gallery|timeline|imagemap|score|syntaxhighlight|source|pre|includeonly"
_OPENS_RAW = re.compile(rf"<!--|<(nowiki|{_UNSEEN_TAGS})(?:\s[^<>]*)?(?<!/)>", re.I)
_BRACES = re.compile(r"(\{\{|\}\})")
# Templates that only dress up one of their arguments, and which argument that is.
_SHOWN_ARGUMENT = {"lang": 2, "nowrap": 1, "nihongo": 1, "仮リンク": 1, "le": 1, "link-en": 1, "ill": 1, "読み仮名": 1}
_ARGUMENT_BAR = re.compile(r"\|(?![^\[\]]*\]\])")
_VARIANTS = re.compile(r"-\{([^{}]*)\}-")
_VARIANT_RULE = re.compile(r"(?:^|;|=>)\s*(zh(?:-[a-z]+)?)\s*:\s*((?:&#?\w+;|[^;])*)")
_PREFERRED_VARIANTS = ("zh-cn", "zh-hans", "zh-sg", "zh-my", "zh")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *+([^\[\]\n]*+)\]")
_LINK = re.compile(r"\[\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]([a-z]*)")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z-]+)?|simple")
_TAG = re.compile(r"</?[A-Za-z][^<>\n]*>")
_EMPHASIS = re.compile(r"''+|__[A-Z]+__")
_LINE_MARKUP = re.compile(r"\n(?:\{\|.*|\|[-}].*|[|!]\+?(?:[^|\n\x01]*=[^|\n\x01]*\|(?!\|))?|[*#:;]+|=+|-{4,})")
_HEADING_END = re.compile(r"(?<!=)=++ *\n")
_CELL_BREAK = re.compile(r"(?:\|\|| !! )(?:[^|\n\x01]*=[^|\n\x01]*\|(?!\|))?")
_EMPTY_BRACKETS = re.compile(r"[(（][\s,;，；、]*[)）]")
_MARKED_LINK = re.compile("\x01(\\d+)\x02([^\x01-\x03]*)\x03")
_STRAY_MARKS = re.compile("\x01\\d*\x02?|[\x02\x03]")


@dataclass
class Site:
    """What a dump's `siteinfo` says about titles."""

    lang: str
    capitalises: bool = True
    namespaces: dict[str, str] = field(default_factory=dict)
    """Each namespace's number, by its name in lower case."""

    def title(self, written: str) -> str:
        """Normalise a title as MediaWiki does."""
        title = _TITLE_SPACES.sub(" ", _DIRECTION_MARKS.sub("", html.unescape(written)))
        title = title.partition("#")[0].strip().removeprefix(":").lstrip()
        initial = title[:1].upper()
        return initial + title[1:] if self.capitalises and len(initial) == 1 else title


def parse(page: Page, wikitext: str, site: Site) -> Page:
    """Fill in the page's text, links, categories and counterparts."""
    text = _without_raw_parts(wikitext)
    page.is_disambiguation = _DISAMBIGUATION.search(text) is not None
    text = _without_templates(text)
    if site.lang == "zh":
        text = _VARIANTS.sub(_shown_variant, _VARIANTS.sub(_shown_variant, text))
    text, targets = _mark_links(_WEB_LINK.sub(r"\1", text), page, site)
    text = _HEADING_END.sub("\n", _LINE_MARKUP.sub("\n", f"\n{text}\n"))
    text = _EMPTY_BRACKETS.sub("", _EMPHASIS.sub("", _TAG.sub("", _CELL_BREAK.sub("\n", text))))
    lines = (" ".join(line.split()) for line in html.unescape(text).split("\n"))
    pieces = _MARKED_LINK.split("\n".join(filter(None, lines)))
    plain = [_STRAY_MARKS.sub("", pieces[0])]
    end = len(plain[0])
    for number, anchor, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        page.links.append((end, end + len(anchor), targets[int(number)]))
        plain += anchor, _STRAY_MARKS.sub("", after)
        end += len(anchor) + len(plain[-1])
    page.text = "".join(plain)
    return page


def _without_raw_parts(text: str) -> str:
    """Drop comments, footnotes, formulas and the like, and disarm the markup inside `nowiki`."""
    kept, position, unclosed = [], 0, set()
    while opening := _OPENS_RAW.search(text, position):
        kept.append(text[position : opening.start()])
        position, tag = opening.end(), (opening[1] or "").lower()
        closing = (
            None if tag in unclosed else re.compile(rf"(?i)</{tag}\s*>" if tag else r"-->|\Z").search(text, position)
        )
        if not closing:
            unclosed.add(tag)
            continue
        if tag == "nowiki":
            kept += (f"&#{ord(char)};" if char in "[]{}|'<*#=" else char for char in text[position : closing.start()])
        position = closing.end()
    return "".join(kept) + text[position:]


def _without_templates(text: str) -> str:
    kept: list[str] = []
    opened: list[int] = []
    for piece in _BRACES.split(text):
        if piece == "{{":
            opened.append(len(kept))
        elif piece == "}}" and opened:
            start = opened.pop()
            shown = _SHOWN_ARGUMENT.get(kept[start].partition("|")[0].strip().lower())
            arguments = _ARGUMENT_BAR.split("".join(kept[start:]))[shown : shown + 1] if shown else []
            kept[start:] = (argument for argument in arguments if "=" not in argument)
        else:
            kept.append(piece)
    return "".join(kept)


def _shown_variant(markup: re.Match[str]) -> str:
    """Return what a reader in mainland China sees of `-{zh-hans:激光;zh-hant:雷射}-`."""
    flagged = re.fullmatch(r"\s*([A-Z;\s-]+|(?:zh[a-z-]*;?)+)\|(.*)", markup[1], re.S)
    flags, rules = flagged.groups() if flagged else ("", markup[1])
    if flags.strip() in ("H", "T", "-"):
        return ""
    variants = dict(_VARIANT_RULE.findall(rules))
    if "R" in flags or not variants:
        return rules
    return next((variants[name] for name in (*_PREFERRED_VARIANTS, *variants) if name in variants), "").strip()


def _mark_links(text: str, page: Page, site: Site) -> tuple[str, list[str]]:
    """Put control characters, which XML cannot hold, around each anchor. Return the text and the targets."""
    targets: list[str] = []

    def mark(link: re.Match[str]) -> str:
        written, label, trail = link.groups()
        prefix, colon, rest = written.partition(":")
        if colon:
            prefix = prefix.strip()
            name = prefix.lower()
            if name in CATEGORY_NAMESPACES or site.namespaces.get(name) == "14":
                page.categories.append(site.title(rest))
                return trail
            if name in FILE_NAMESPACES or site.namespaces.get(name) == "6":
                return trail
            if label is None and (name in LANGUAGES or _LANGUAGE_CODE.fullmatch(prefix)):
                if name in LANGUAGES and (title := Site(name).title(rest)):
                    page.counterparts.setdefault(name, by_title(title))
                return trail
        targets.append(by_title(site.title(written)))
        anchor = f"\x01{len(targets) - 1}\x02{label or written.removeprefix(':')}"
        return f"{anchor}{trail}\x03" if site.lang == "en" else f"{anchor}\x03{trail}"

    # Once the links in its caption are marked, a picture is a plain link itself.
    return _LINK.sub(mark, _LINK.sub(mark, text)), targets
