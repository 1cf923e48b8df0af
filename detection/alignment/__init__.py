"""External detection: which passages of a text come from which sources."""
