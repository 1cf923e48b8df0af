"""The fault run: real processes, broken on purpose. docs/operation.md describes it."""
