"""Fold width, case and script one character to one, so that offsets into a folded text hold for the original."""

import unicodedata
from array import array
from collections.abc import Sequence
from functools import cache

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The Han characters, as the inside of a regular expression's character class."""

_TABLE_SIZE = 0x323B0
_HAN_BLOCKS = (range(0x3400, 0xA000), range(0x20000, 0x2A6E0))
# Each of these is kept in some Simplified words and replaced in others (显著, but 随着), so both forms must meet.
_MERGED = {"著": "着", "藉": "借", "覆": "复", "瞭": "了", "乾": "干", "夥": "伙", "徵": "征", "彷": "仿"}
_QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}


def fold(text: str) -> str:
    """Return `text` in lower case, half width and Simplified script, with the same length."""
    return text.lower() if text.isascii() else text.translate(folding_table())


def fold_many(texts: Sequence[str]) -> list[str]:
    """Return each text's `fold`, several times faster for Chinese, at the price of loading NumPy."""
    import numpy as np

    def codes(text: str) -> "np.ndarray":
        return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")

    table = codes(folding_table())
    folded = []
    for text in texts:
        if text.isascii() or (points := codes(text)).max() >= _TABLE_SIZE:
            folded.append(fold(text))
        else:
            folded.append(table.take(points).tobytes().decode("utf-32-le", "surrogatepass"))
    return folded


@cache
def folding_table() -> str:
    """Return the string whose n-th character is the folded form of code point n. Later code points stay as they are."""
    cased_or_wide = map(chr, (*range(0x3400), *range(0xF900, 0x10000), *range(0x2F800, 0x2FA1E)))
    steps = {char: plain for char in cased_or_wide if (plain := _plain(char)) != char}
    steps |= _script_steps() | _MERGED | _QUOTES
    table = array("I", range(_TABLE_SIZE))
    for char, folded in steps.items():
        for _ in range(3):  # Follow chains such as variant → Traditional → Simplified → merged.
            folded = steps.get(folded, folded)
        table[ord(char)] = ord(folded)
    return table.tobytes().decode("utf-32", "surrogatepass")


def _plain(char: str) -> str:
    narrow = unicodedata.normalize("NFKC", char)
    return (narrow if len(narrow) == 1 else char).lower()[0]


def _script_steps() -> dict[str, str]:
    """Convert characters one by one: OpenCC's phrase rules would fold a character differently in different words."""
    from opencc import OpenCC

    chars = [chr(code) for block in _HAN_BLOCKS for code in block]
    steps: dict[str, str] = {}
    for config, candidates in (
        ("t2s", chars),
        ("tw2s", chars[: len(_HAN_BLOCKS[0])]),
        ("hk2s", chars[: len(_HAN_BLOCKS[0])]),
    ):
        converted = OpenCC(config).convert("\n".join(candidates)).split("\n")
        for char, simplified in zip(candidates, converted, strict=True):
            # A regional variant may be an everyday Simplified character too (么), and then it stays.
            if char != simplified and (config == "t2s" or not char.encode("gb2312", "ignore")):
                steps.setdefault(char, simplified)
    return steps
