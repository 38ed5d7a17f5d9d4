"""From the files that people have to clean, line-aligned train, tune and test text."""
