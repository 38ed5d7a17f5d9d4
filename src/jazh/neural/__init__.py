"""What all of jazh's networks share: Transformer blocks, length buckets, training and devices."""
