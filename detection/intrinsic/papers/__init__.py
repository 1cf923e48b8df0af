"""Three published detectors. Each takes a string and its settings, and gives a Verdict."""
