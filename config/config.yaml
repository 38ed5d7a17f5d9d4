# Every setting, with its default. A config of your own needs only the ones that you change:
#     snakemake all --cores 8 --configfile my.yaml
# Paths are relative to the folder that you run in.

source: ja                  # ja or zh
target: zh
seed: 1                     # fixes every random step
replicates: 3               # whole trainings of each system, with other seeds on the same splits
description: ""             # what kind of text the corpus is, for the report

corpus:
  # Each entry is a file, a URL, a line-aligned [source, target] pair, or a mapping with `path` and
  # its own `encoding`, `sha256`, `columns` or `aligned`. See docs/corpus.md. No entries: the default corpus,
  # which the entry `default` adds to your own.
  train: []
  tune: []                  # no entries: drawn from train
  test: []
  monolingual: []           # more target-language text for the language model
  tune_size: 500            # pairs drawn where `tune` has no entries
  test_size: 1000
  encoding: null            # null: detected
  max_length: 100           # longer training pairs are cut into sentences, or dropped; in tokens of the unseg arm
  max_ratio: 9              # pairs whose sides differ more in length are dropped
  simplify: false           # convert Traditional Chinese to Simplified

# The grid has a system ARM.ALIGNER for each arm and aligner. docs/systems.md explains the settings in this block.
arms: [preseg, unseg, katakana]                    # the paper's Pre-seg, Unseg, Unseg+; also subword, or your own
aligners: [anymalign, anymalign-merged, eflomal]   # also hmm, ibm4, giza, given and transformer
best: true                  # also build the system in config/best.yaml; or false, or settings to change in it
tokenizers: {}              # arms of your own, as in {bpe4k: {kind: sentencepiece, model: bpe, size: 4000}}
systems: {}                 # beside the grid, as in {order4: {like: katakana.eflomal, lm: {order: 4}}}
compare: []                 # more questions for the report, as in [[order4, katakana.eflomal]]
tests: {}                   # more test sets, as in {news: {source: news.ja, references: [news.zh]}}
train_sizes: []             # smaller training sets for a learning curve, in pairs
external: {}                # other systems for the report, as name: file with its test output

segmenter:                  # Chinese words for the preseg arm; see docs/segmenter.md
  method: cwstransformer    # or jieba, or given: the Chinese side has spaces between its words already
  preset: default           # or long, or pretrained, which needs jazh[pretrained]
  train: []                 # segmented files to learn from; no entries: People's Daily, January 1998
  model: null               # a trained folder to use in place of training
  device: auto              # auto, cpu or cuda

segmentation_study:         # the target of that name, which is not part of `all`
  test: []                  # segmented files to score on; no entries: held out of `segmenter.train`
  effort: 1.0               # scales the length of training

anymalign:
  # One job for each -i from 1 to this. An arm of your own goes up to `max_length` unless it is named here.
  max_index: {preseg: 6, unseg: 10, katakana: 10, subword: 6}
  max_length: 10            # -N: the longest phrase
  baseline_passes: 1000     # budget at -i 1; a pass samples as many lines as the corpus has
  passes: 400               # budget above it: passes / i
  pass_limit: 75000         # a pass is never more lines than this, which bounds the tables and memory

word_alignment:
  samplers: 3               # eflomal's independent samplers
  through_words: []         # further alignments for `pooled` and `features`; [[ja]] sees the Japanese as words

phrases:
  max_length: 7
  smoothing: good-turing    # or none
  pooled: false             # one table from all the alignments, with count and cognate scores

lm:
  order: 6                  # 2 to 6, the most that KenLM loads

decoder:
  beam: 1000                # hypotheses scored per stack, at test time and in `jazh translate`
  distortion_limit: 6
  table_limit: 20           # options kept for each source phrase
  beam_factor: 1            # multiplies this beam and tuning's
  split_compounds: false    # cut an unknown Katakana compound into known words
  keep_negation: false      # search again where the output's negation contradicts the source's

features: []                # beyond Moses's: context, or one that another package adds

tuning:
  method: mert              # or expected-bleu
  runs: 1                   # runs with different seeds; the model gets their mean weights
  iterations: 10            # at most
  iteration_cap: null       # a system's own bound on them, which holds whatever the run's `iterations`
  nbest: 40
  restarts: 8
  beam: 400
  start: {}                 # starting weights by feature, as in {LM0: [0.5]}; Moses's for the rest
  frozen: {}                # columns whose weight stays 0, as in {TranslationModel0: [2, 4]}

neural:                     # a Transformer trained on the same corpus; see docs/neural.md
  preset: default           # or long; none leaves `best` phrase-based
  effort: 1.0               # scales the number of updates
  device: auto              # auto, cpu or cuda
  rescore: false            # a phrase-based system combines its translations with the network's

engine: builtin             # or moses, to tune and decode the grid with it; see docs/moses.md. In a declared system also transformer
moses:
  root: null                # the folder with Moses's bin/ and scripts/
  decoder: moses2           # or moses
  giza: null                # the folder with GIZA++'s or MGIZA's programs

given:                      # files of your own, by arm, as in {katakana: my.arpa}; see docs/moses.md
  lm: {}                    # an ARPA model, in place of ours
  alignments: {}            # a word alignment, for the aligner `given`
  anymalign: {}             # a list of Anymalign tables that join the merge
