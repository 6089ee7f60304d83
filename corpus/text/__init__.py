"""Folding, words and keyword marks for Chinese and English. Imports no Django."""
