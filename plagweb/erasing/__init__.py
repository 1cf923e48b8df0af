"""Deleting for good, on request or when a retention period ends."""
