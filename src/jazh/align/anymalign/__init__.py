"""Anymalign (Lardilleux and Lepage, 2009): what occurs on the same lines of a random sample is aligned."""
