"""An installed Moses and GIZA++, behind the same rules as our own engine."""
