# What each technique of `best` adds. Each system has one more than the one above it.
#     snakemake all --cores 8 --configfile config/ablation.yaml my.yaml

arms: [katakana]
aligners: [eflomal]

systems:
  long-jumps:               # expected BLEU, and jumps of up to 14 tokens
    like: katakana.eflomal
    decoder: {distortion_limit: 14, table_limit: 40, beam_factor: 2}
    tuning: {method: expected-bleu, iteration_cap: 6}
  word-order:
    like: long-jumps
    features: [context]
    tuning: {frozen: {Context0: [3, 4]}}
  lexicon:
    like: best
    word_alignment: {through_words: []}
    phrases: {pooled: false}
    decoder: {split_compounds: false}
  three-alignments:
    like: count-scores
    tuning: {frozen: {TranslationModel0: [5, 6, 7, 8, 9]}}
  count-scores:
    like: cognate-scores
    tuning: {frozen: {TranslationModel0: [7, 9]}}
  cognate-scores:
    like: best
    decoder: {split_compounds: false}

compare:
  - [long-jumps, katakana.eflomal]
  - [word-order, long-jumps]
  - [lexicon, word-order]
  - [three-alignments, lexicon]
  - [count-scores, three-alignments]
  - [cognate-scores, count-scores]
  - [best, cognate-scores]
