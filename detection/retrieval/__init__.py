"""Finding candidate sources: the index, authorship segments, queries and online providers."""
