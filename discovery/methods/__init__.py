"""The numeric side of discovery: from articles' terms to aligned clusters. Imports no Django."""
