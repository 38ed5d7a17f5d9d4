# The system `best`; docs/best.md explains it. Whatever it leaves out comes from the run's own settings.
#
# To change it, copy what you need into your config, under `best:`. To compare a changed one with it:
#     systems: {mine: {like: best, decoder: {distortion_limit: 20}}}

best:
  description: >-
    jazh's strongest system. It adds models of word order and word choice to the katakana arm, pools three
    word alignments, and is tuned on expected BLEU.
  arm: katakana
  aligner: hmm
  engine: builtin
  word_alignment:
    through_words: [[ja], [ja, zh]]
  phrases:
    pooled: true
  features: [context]
  neural:
    rescore: true
  decoder:
    distortion_limit: 14
    table_limit: 40
    beam_factor: 2          # longer jumps need a wider search
    split_compounds: true
    keep_negation: true
  tuning:
    method: expected-bleu
    runs: 1
    iteration_cap: 6
    start:                  # what tuning found on short sentences, rounded; from Moses's it takes twice as long
      LexicalReordering0: [5, 1, 6, 5, 1, 4]
      Distortion0: [-1]
      LM0: [4]
      WordPenalty0: [-12]
      PhrasePenalty0: [6]
      TranslationModel0: [1, 1.5, 4.5, -1, 12, 0, 9, 4, -9]
      Context0: [2, 1, 3, 1]
