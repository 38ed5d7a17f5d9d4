"""The context models: what the whole source sentence says about word order and word choice."""
