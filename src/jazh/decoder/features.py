"""The layout of a feature vector. Features are natural logarithms or counts, as in Moses."""

REORDERING = 0  # six values: three towards the previous phrase, three towards the next
DISTORTION = 6  # minus the sum of the jumps
LANGUAGE_MODEL = 7
WORD_PENALTY = 8  # minus the number of target tokens
PHRASE_PENALTY = 9  # the number of phrases
CONTEXT = JUMP = 10  # the four values of jazh.context: the log probability of each phrase's start,
SWAP = 11  # the log odds of each pair of source tokens that changes places,
PRESENT = 12  # the log probability that each target token is in the translation,
ABSENT = 13  # and minus the log probability that it is not
TRANSLATION = 14  # and on: a value per column of the phrase table

COPY_PENALTY = -100.0  # for each token that has no entry and is copied; not tuned
