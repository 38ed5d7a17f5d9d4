# What each technique of `best` adds. Each system has one more than the one above it.
#     snakemake all --cores 8 --configfile config/ablation.yaml my.yaml

arms: [katakana]
aligners: [hmm]

systems:
  long-jumps:               # expected BLEU, and jumps of up to 14 tokens
    like: katakana.hmm
    decoder: {distortion_limit: 14, table_limit: 40, beam_factor: 2}
    tuning: {method: expected-bleu, iteration_cap: 6}
  word-order:
    like: long-jumps
    features: [context]
    tuning: {frozen: {Context0: [3, 4]}}
  lexicon:
    like: phrase-based
    word_alignment: {through_words: []}
    phrases: {pooled: false}
    decoder: {split_compounds: false, keep_negation: false}
  three-alignments:
    like: count-scores
    tuning: {frozen: {TranslationModel0: [5, 6, 7, 8, 9]}}
  count-scores:
    like: cognate-scores
    tuning: {frozen: {TranslationModel0: [7, 9]}}
  cognate-scores:
    like: phrase-based
    decoder: {split_compounds: false, keep_negation: false}
  phrase-based:             # splits compounds, and keeps negation
    like: best
    neural: {rescore: false}

compare:
  - [long-jumps, katakana.hmm]
  - [word-order, long-jumps]
  - [lexicon, word-order]
  - [three-alignments, lexicon]
  - [count-scores, three-alignments]
  - [cognate-scores, count-scores]
  - [phrase-based, cognate-scores]
  - [best, phrase-based]
