"""Share a round between the languages."""

from collections.abc import Mapping

PAPER_ROUND = 1000
FEWEST = 10
READ_PER_FIND = 3


def by_lack(size: int, lacking: Mapping[str, int]) -> dict[str, int]:
    """Share `size` by what each language still lacks. One that is near its target gets no more than it needs."""
    shares = split(size, lacking)
    return {lang: min(share, max(FEWEST, READ_PER_FIND * lacking[lang])) for lang, share in shares.items()}


def split(size: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Return whole shares that add up to `size`, for the languages that have any weight."""
    shares, left = {}, sum(weights.values())
    for lang, weight in weights.items():
        if weight:
            shares[lang] = round(size * weight / left)
            size, left = size - shares[lang], left - weight
    return shares


def within(sizes: Mapping[str, int], supply: Mapping[str, int]) -> dict[str, int]:
    """Cut each share to its supply, and hand what is left over to the other language."""
    spare = sum(max(0, size - supply[lang]) for lang, size in sizes.items())
    return {lang: min(size + spare, supply[lang]) for lang, size in sizes.items()}
