"""One module per kind of Snakemake job, each with a `main` that takes files and settings."""
