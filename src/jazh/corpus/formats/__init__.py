"""A reader for each kind of file. Readers neither normalise nor clean."""
