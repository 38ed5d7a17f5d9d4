"""Models of the source sentence that guide the `best` system's search."""
