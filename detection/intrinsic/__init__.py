"""Style analysis: passages that do not read like the rest of their text."""
