"""A trained system as users keep it: its folder, and plain text in and out."""
