"""Bytes to text, structure, pages and disguise flags."""
