"""Bytes to text, structure, pages and disguise flags."""

from detection.reading.disguises import unmasked
from detection.reading.document import Block, Document, Flag, UnreadableError
from detection.reading.joining import joined
from detection.reading.reader import read

__all__ = ["Block", "Document", "Flag", "UnreadableError", "joined", "read", "unmasked"]
