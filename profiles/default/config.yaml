# Snakemake reads this by itself. A job that was killed is simply run again.
rerun-incomplete: true
cores: all
