"""The figures that Sun and Lepage published, for Japanese to Chinese on a private corpus.

"Statistical Machine Translation between Unsegmented Japanese and Chinese Texts", Tables 1 and 3 to 6.
"""

CAVEAT = (
    "Columns marked “paper” are Sun and Lepage's, from another corpus (48,461 pairs, Japanese to Chinese)."
)
ARMS = {"preseg": "Pre-seg", "unseg": "Unseg", "katakana": "Unseg+"}

# Sentences, then the mean and standard deviation of their length in words and in characters.
CORPUS = {"ja": (48_461, 9, 4.87, 16, 8.48), "zh": (48_461, 7, 3.73, 10, 5.12)}

ENTRIES_BY_INDEX = {
    "preseg": [882342, 1185388, 1063432, 969298, 903474, 856029],
    "unseg": [1556556, 1951870, 1665893, 1371507, 1177670, 1023555, 924654, 903856, 903078, 897849],
    "katakana": [1818410, 2542401, 2218145, 1920950, 1725236, 1591819, 1502591, 1523525, 1581863, 1610744],
}
ENTRIES_MERGED = {"preseg": 1708151, "unseg": 3917469, "katakana": 4941097}
ENTRIES_BASELINE = {"preseg": 883324, "unseg": 1555438, "katakana": 1814457}

# A table's number and aligner. Every word aligner is set beside GIZA++.
TABLES = {"anymalign": (4, "Anymalign's baseline"), "anymalign-merged": (5, "Anymalign's -i merge")}
WORD_ALIGNER_TABLE = (6, "GIZA++")

SCORE_KEYS = ["bleu_c4", "bleu_c5", "bleu_c6", "bleu_c7", "bleu_c8", "wer", "nist", "ter", "ribes"]
SCORES = {
    (4, "preseg"): [16.25, 12.01, 9.09, 7.06, 5.57, 0.7305, 4.9370, 0.7412, 0.5807],
    (4, "unseg"): [17.78, 13.32, 10.06, 7.65, 5.81, 0.7439, 4.9724, 0.7417, 0.5777],
    (4, "katakana"): [17.45, 13.11, 9.94, 7.67, 5.84, 0.7443, 4.9923, 0.7379, 0.5870],
    (5, "preseg"): [16.84, 12.43, 9.48, 7.40, 5.82, 0.7419, 4.9104, 0.7482, 0.5942],
    (5, "unseg"): [18.75, 13.85, 10.25, 7.55, 5.61, 0.7262, 5.2946, 0.7119, 0.6019],
    (5, "katakana"): [18.85, 14.13, 10.72, 8.18, 6.33, 0.7399, 5.2786, 0.7133, 0.5963],
    (6, "preseg"): [16.67, 12.36, 9.44, 7.35, 5.78, 0.7769, 4.7542, 0.7764, 0.5966],
    (6, "unseg"): [19.99, 15.48, 12.24, 9.84, 8.04, 0.6747, 5.5683, 0.6828, 0.6131],
    (6, "katakana"): [20.43, 15.96, 12.77, 10.36, 8.54, 0.6936, 5.5138, 0.6931, 0.6029],
}
