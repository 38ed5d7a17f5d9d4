"""Sub-sentential alignment: by sampling (Anymalign), and word by word."""
