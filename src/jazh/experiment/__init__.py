"""From a config to the systems of a run, and to the files that each of them needs."""
