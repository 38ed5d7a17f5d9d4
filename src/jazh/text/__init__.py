"""Normalising text, and cutting it into the tokens of each arm."""
