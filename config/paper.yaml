# The settings of Sun and Lepage, to lay over your corpus:
#     snakemake all --cores 8 --configfile config/paper.yaml my.yaml

corpus:
  tune_size: 500
  test_size: 500

aligners: [anymalign, anymalign-merged, ibm4]
best: false

# About what the original script samples in the paper's three hours for each -i, on a corpus of its size.
anymalign:
  baseline_passes: 9300
  passes: 4600
