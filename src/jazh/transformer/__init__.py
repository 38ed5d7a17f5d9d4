"""A Transformer that translates, trained on the same corpus as the phrase tables."""
