"""Time other annotation tools and CLTC with one harness, on the same articles. Start from `__main__`."""
