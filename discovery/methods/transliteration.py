"""Learn the names that a lexicon lacks from the corpus: find the English word that a Chinese one sounds like."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from corpus.lexicons import Lexicon, load
from corpus.text.words import has_han, stem
from discovery.methods.counts import Counts

MOST_NAMES = 1500
MOST_SPELLINGS = 3
"""A name that sounds like more English words than this says nothing."""
_LONGEST_NAME = 7
_SHORTEST_PINYIN = 5

# The characters with which foreign names are written for their sound.
_FOREIGN_NAME = re.compile(
    "[阿埃艾爱安昂奥澳巴芭拜班邦保堡鲍贝本比彼毕宾波玻伯勃博卜布采策查察彻茨达大戴代黛丹当道德得登邓迪狄蒂帝第丁东杜敦顿"
    "多厄俄恩尔耳法凡范菲费芬冯佛夫弗福芙富盖甘冈高戈哥格葛根贡古瓜圭果哈海汉豪赫黑亨洪侯胡华怀惠霍基吉季加贾嘉简江杰捷"
    "金津京居卡喀凯坎康考柯科克肯孔库夸奎昆拉腊莱来赖兰朗劳勒乐雷蕾黎里理李利丽莉历廉良列林琳留柳隆龙卢鲁路露吕伦罗洛马"
    "玛麦迈曼芒毛梅门蒙孟米密敏明摩莫墨默姆穆慕拿纳娜那乃奈南内嫩尼妮涅宁纽农努诺欧帕派潘庞培佩彭蓬皮匹平泼珀普浦齐奇契"
    "恰钱乔切钦琴琼丘屈让热日荣茹瑞若撒萨塞赛桑瑟森沙莎山尚邵舍申圣施诗什史士舒朔斯丝思松苏孙索塔泰坦汤唐陶特滕提汀廷通"
    "图托陀瓦万旺威韦维薇魏卫温文翁沃乌伍武西希锡悉夏仙香肖歇谢辛欣兴休修雪逊雅亚娅延扬耶叶伊依易因英尤约泽曾扎詹哲珍芝"
    "治朱卓兹祖佐]{2,}"
)
# How English spells each part of a pinyin syllable, with doubled letters written once.
_INITIALS = {
    "": "", "b": "b", "p": "p", "m": "m", "f": "f|ph|v", "d": "d|th", "t": "t|th", "n": "n|kn", "l": "l|r|wr",
    "g": "g|gh", "k": "k|c|ck|ch|q|g", "h": "h|wh|j|ch|kh", "j": "j|g|k|c|ch|z|dg", "q": "ch|tch|k|c|j|g",
    "x": "s|sh|c|h|th|ch|sch", "zh": "j|g|z|zh|dg", "ch": "ch|tch|c", "sh": "sh|s|sch|ch", "r": "r|j|g",
    "z": "z|s|ts|tz|ds", "c": "ts|tz|z|c", "s": "s|c|th|z", "y": "y?|j", "w": "w?|v|wh",
}  # fmt: skip
_VOWELS = {
    "a": "a|u|o|au", "ai": "[aei][iy]?|y", "ao": "a?[ouw]|o[uw]|a", "e": "[aeiou]?|u?e|ou", "ei": "[ae][aiy]?|i",
    "i": "[iey][aeiy]?", "ia": "[iey]?a", "iao": "[ie]?[oa]|au", "ie": "[iy]?[ea]i?", "io": "[ie]?o", "iu": "[ie]?[uw]",
    "o": "o[auw]?|au|e|u|i", "ou": "o[uw]?|eu", "u": "[uo]u?|ue|ew|", "ua": "[uwo]?a", "uai": "[uw]?[aiy]i?",
    "ue": "[uey]?[eo]", "ui": "[uw]?[eia][iy]?", "uo": "o[auwe]?|a[uw]",
}  # fmt: skip
_NASAL_VOWELS = {"a": "[aeou]u?", "e": "[aeiouy]?", "u": "[uw]?[aeiou]"}
_ENDINGS = {"": "", "n": "(?:n|m|(?=n))", "ng": "(?:ng?|m)"}
_SYLLABLE = re.compile(r"([zcs]h|[^aeiou]?)([aeiou]+)(ng|n|r)?")


def learn_names(counts: Counts, lexicon: Lexicon) -> dict[str, dict[str, float]]:
    """Return English stems, with weights, for the commonest unknown Chinese terms that sound like any."""
    in_english = counts.frequencies(~counts.chinese)
    english = {term: int(count) for term, count in zip(counts.vocabulary, in_english, strict=True) if count}
    if not english or not counts.chinese.any():
        return {}
    candidates = (term for term in english if term.isascii() and term.isalpha() and len(term) > 3)
    spellings = _Spellings([term for term in candidates if term not in load().common_stems])
    learned = {}
    searches = 0
    for column in np.argsort(-counts.frequencies(counts.chinese), kind="stable"):
        term = counts.vocabulary[column]
        if not 1 < len(term) <= _LONGEST_NAME or not has_han(term) or lexicon.entries(term):
            continue
        found = [word for word in _romanised(term) if word in english][:1]
        name = _FOREIGN_NAME.search(term)
        if not found and name and len(name[0]) >= len(term) - 1 and searches < MOST_NAMES:
            searches += 1
            found = spellings.like([_pinyin(char) for char in name[0]])
        if 0 < len(found) <= MOST_SPELLINGS:
            learned[term] = {word: english[word] / sum(map(english.__getitem__, found)) for word in found}
    return learned


class _Spellings:
    """English stems, shelved by their first letter so that a search reads few of them."""

    def __init__(self, stems: list[str]) -> None:
        self._stems: dict[str, list[str]] = defaultdict(list)
        for word in stems:
            self._stems[re.sub(r"(.)\1", r"\1", word.replace("x", "ks"))].append(word)
        self._shelves: dict[str, str] = defaultdict(str)
        for spelling in self._stems:
            self._shelves[spelling[0]] += f"\n{spelling}"

    def like(self, syllables: list[str]) -> list[str]:
        parts = [match.groups("") for match in map(_SYLLABLE.fullmatch, syllables) if match]
        if len(parts) < len(syllables):
            return []
        sounds = [_sound(*part) for part in parts]
        if syllables[-1] in ("si", "zi") and len(sounds) > 2:
            sounds[-1] += "?"  # the stemmer takes a final s away
        initial = parts[0][0]
        letters = "aeiouyjwv" if initial in ("", "y", "w") else re.findall(r"\b\w", _INITIALS.get(initial, ""))
        shelves = "".join(self._shelves[letter] for letter in dict.fromkeys(letters))
        spelt = re.findall(rf"\n({''.join(sounds)}[ehs]?)(?![a-z])", shelves)
        return [word for spelling in spelt for word in self._stems[spelling]]


@cache
def _sound(initial: str, vowel: str, ending: str) -> str:
    """Return a pattern for the ways in which English spells a syllable."""
    if ending == "r":
        return "(?:[aeiou]?[lr]e?|(?<=[lr]))"
    if vowel == "i" and not ending and initial in ("s", "z", "c", "sh", "zh", "ch", "q", "r"):
        spelt = "[iey]{0,2}"
    else:
        spelt = (ending and _NASAL_VOWELS.get(vowel)) or _VOWELS.get(vowel, vowel)
    return f"(?:(?:{_INITIALS.get(initial, initial)})(?:{spelt})(?:gh|h|r)?{_ENDINGS[ending]})"


def _romanised(term: str) -> Iterator[str]:
    """Yield the pinyin of a Chinese name: whole, without a surname (Jiang Zemin), and without a 市 or 江 after it."""
    for part in (term, term[1:], term[:-1]):
        if len(part) > 1 and len(spelt := "".join([_pinyin(char) for char in part])) >= _SHORTEST_PINYIN:
            yield stem(spelt)


@cache
def _pinyin(char: str) -> str:
    """Return the reading that has most meanings, without its tone, from the bundled lexicon: others may give none."""
    entry = max(load().entries(char), key=lambda entry: len(entry.glosses), default=None)
    return re.sub("[^a-z]", "", entry.pinyin.lower()) if entry else "?"
