"""Filling the empty translations of PO, XLIFF and TMX files, each marked as needing review."""
