# Adds a neural row to the grid, so that the report says whether segmentation helps a Transformer:
#     snakemake all --cores 8 --configfile config/neural.yaml
# Each of its replicates trains a network of its own. See docs/neural.md for the time that one takes.

aligners: [anymalign, anymalign-merged, eflomal, transformer]
