"""Minimum error rate training (Och 2003) on character BLEU."""
