"""Rebuilds the weights of detection.intrinsic: python -m detection.training.style CORPORA"""
