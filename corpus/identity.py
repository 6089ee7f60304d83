"""When two records are the same article. Releases hold these values, so they must never change."""

from xxhash import xxh3_128_hexdigest


def text_hash(title: str, text: str) -> str:
    return xxh3_128_hexdigest(f"{title}\0{text}".encode())


def distinct_uid(original_id: str, text_hash: str) -> str:
    """Return the uid of an article whose own id is held by another text."""
    return f"{original_id}~{text_hash[:12]}"
