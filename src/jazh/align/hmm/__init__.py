"""Word alignment by two HMMs that are trained to agree (after Liang, Taskar and Klein, 2006)."""
