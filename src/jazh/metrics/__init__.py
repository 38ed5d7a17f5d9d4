"""Scores counted in characters, with intervals and paired tests."""
