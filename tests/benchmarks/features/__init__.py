"""Times every feature through the interface that its users call, on a small and a large installation."""
