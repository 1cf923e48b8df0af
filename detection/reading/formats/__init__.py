"""One module for each family of formats, each with `parse(data, max_words) -> Document`."""
