"""How far apart the four labels are, by default: Table 3 of the CLTC paper, by pair in alphabetical order."""

TABLE_3 = {"NY": 1.0, "UY": 1 / 2, "NU": 1 / 2, "IY": 1 / 3, "IN": 1 / 3, "IU": 1 / 3}
