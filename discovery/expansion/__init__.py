"""Steps 7 and 8 of the paper: choose more candidates for a topic. Imports no Django."""
