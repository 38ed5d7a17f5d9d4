"""Phrase and reordering tables, as Moses's training steps 4 to 7 make them."""
