"""Source collections and index upkeep."""
