"""Words, sentences, tags, vectors and languages over one text."""
