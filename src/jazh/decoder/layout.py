"""Where Moses's features lie in a vector of values or weights. They are natural logarithms or counts."""

REORDERING = 0  # six values: three towards the previous phrase, three towards the next
DISTORTION = 6  # minus the sum of the jumps
LANGUAGE_MODEL = 7
WORD_PENALTY = 8  # minus the number of target tokens
PHRASE_PENALTY = 9  # the number of phrases
TRANSLATION = 10  # a value for each column of the phrase table. The features of jazh.features follow these.

COPY_PENALTY = -100.0  # for each token that has no entry and is copied; not tuned
