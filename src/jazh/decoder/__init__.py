"""A phrase-based stack decoder with Moses's features and formats (Koehn 2010, chapter 6)."""
