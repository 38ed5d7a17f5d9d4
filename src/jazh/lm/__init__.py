"""N-gram language models: estimation, the ARPA format, and the table that the decoder queries."""
