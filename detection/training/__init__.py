"""Seeded scripts that rebuild every shipped weight file."""
