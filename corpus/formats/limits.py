"""The stated limits on input. Each is far above what news corpora hold."""

MEGABYTE = 1024 * 1024

ARTICLE_CHARACTERS = 1_000_000
ID_CHARACTERS = 200
NAME_CHARACTERS = 100  # a source or a type
# A JSON line may spend six characters on each of an article's.
LINE_CHARACTERS = 8_000_000
COLUMNS = 16_384  # as in Excel

# Text compresses about 3 to 10 times. A file may always expand to the floor, whatever its ratio.
EXPANSION_RATIO = 200
EXPANSION_FLOOR = 64 * MEGABYTE
ARCHIVE_MEMBERS = 500_000

# A workbook is the one input that is held in memory whole.
WORKBOOK_BYTES = 512 * MEGABYTE
SHEET_CELLS = 20_000_000
