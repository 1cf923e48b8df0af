"""Normalising, tokens, sentences, tags, vectors and languages."""

from detection.text.models import ModelUnavailableError, fetch_all
from detection.text.skipped import Skipped
from detection.text.text import Excerpt, Text

__all__ = ["Excerpt", "ModelUnavailableError", "Skipped", "Text", "fetch_all"]
