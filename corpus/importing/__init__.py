"""An import runs in three stages: workers store the files, workers analyse the chunks, one indexer follows."""
