"""Normalising and escaping text, the units that no tokeniser cuts, and text as arrays."""
