"""Agreement coefficients, their intervals and the tables they are read from. Nothing here imports Django."""
