"""Quotations, citations, bibliography, template text and the score."""
