"""Turn a dictionary's prose into plain translations."""

import re

_NOTE = re.compile(r"\([^()]*\)|\[[^\]]*\]|\b(?:sth|sb's|sb|etc)\b")
_HAN_WORD = r"[^\s|\[\],/]*[\u3400-\u9fff][^\s|\[\],/]*"
_CITED_WORD = re.compile(rf"{_HAN_WORD}(?:\|{_HAN_WORD})?")
_REFERENCE = re.compile(rf"(?:variant of|see|same as|abbr\. (?:for|of)) (?:{_HAN_WORD}\|)?({_HAN_WORD})")
_NOT_A_MEANING = re.compile(
    r"CL:|classifier for|surname |(?:Taiwan|also) pr\.|also written|used in |see (?:also )?[^a-z]|same as [^a-z]"
    r"|(?:\w+ )?variant of|abbr\. to"
)
_LEAD_IN = re.compile(r"^(?:(?:also |lit\. |fig\. |abbr\. (?:for|of) ?|short name for |to be |to |an? |the ))+")


def plain(gloss: str) -> list[str]:
    """Return the translations in one gloss, less its notes: `to cease; (fig.) to die` gives `cease` and `die`."""
    gloss = _NOTE.sub("", gloss).strip()
    if _NOT_A_MEANING.match(gloss):
        return []
    meanings = []
    for sense in _CITED_WORD.sub("", gloss).split(";"):
        # What follows a comma describes the word: "Adelaide, capital of South Australia".
        parts = (_LEAD_IN.sub("", " ".join(part.split())).strip(' ."!?') for part in sense.split(", "))
        if meaning := next(filter(None, parts), None):
            meanings.append(meaning)
    return meanings


def referred_word(gloss: str) -> str | None:
    """Return the word that a gloss such as `variant of 台灣|台湾[Tai2 wan1]` points to."""
    match = _REFERENCE.search(gloss)
    return match[1] if match else None
