"""When two cells of a table of labels mean the same thing."""

import re
import unicodedata
from functools import lru_cache

_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
# pandas writes whole numbers like this in every column that has a gap.
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0+")


def name_key(cell: str) -> str:
    """Reduce the name of an item or an annotator to its meaning: `ａ１`, ` a1` and `A1` are one."""
    if not cell.isascii() or "\0" in cell:
        cell = unicodedata.normalize("NFKC", cell).translate(_INVISIBLE)
    return " ".join(cell.upper().split())


@lru_cache(maxsize=4096)
def label_key(cell: str) -> str:
    """Reduce a label likewise. `1.0` and `1` are one label too, though they may be two items."""
    key = name_key(cell)
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(key)) else key
