# A SLURM cluster; see docs/cluster.md.
#     snakemake all --workflow-profile workflow/profiles/slurm --configfile my.yaml
executor: slurm
jobs: 50
cores: 64
local-cores: 2              # for the rules that take seconds, which stay on the login node
rerun-incomplete: true
latency-wait: 60
retries: 2                  # each with twice the memory and time
slurm-init-seconds-before-status-checks: 10

groups:
  anymalign: sampling
group-components:
  sampling: 5

set-threads:
  anymalign: 1
  align_hmm: 4
  align_through_words: 4
  extract_phrases: 2
  pool_phrases: 2
  mert: 4
  replicate: 4
  translate_test: 2

# Memory is in MB and time in minutes. Add your slurm_account and slurm_partition here.
default-resources:
  mem_mb: (2500 + 25 * input.size_mb) * 2 ** (attempt - 1)
  runtime: (15 + 2 * input.size_mb) * 2 ** (attempt - 1)

# The rules whose input is not a corpus, or that need more for its size.
set-resources:
  train_segmenter: &segmenter
    mem_mb: (4000 + 100 * input.size_mb) * 2 ** (attempt - 1)
    runtime: (30 + 5 * input.size_mb) * 2 ** (attempt - 1)
  train_study_model:
    <<: *segmenter
    runtime: (60 + 15 * input.size_mb) * 2 ** (attempt - 1)
  segmentation_study: *segmenter
  train_other_segmenter: *segmenter
  segment_chinese: *segmenter
  train_network:
    <<: *segmenter
    runtime: 240 * 2 ** (attempt - 1)
  language_model:
    mem_mb: (1000 + 50 * input.size_mb) * 2 ** (attempt - 1)
  report_analysis:
    mem_mb: 4000 * 2 ** (attempt - 1)
    runtime: (10 + input.size_mb / 10) * 2 ** (attempt - 1)
  mert:                     # it reads only the language model's index and a part of the table's
    mem_mb: (2500 + input.size_mb / 2) * 2 ** (attempt - 1)
    runtime: (30 + input.size_mb / 100) * 2 ** (attempt - 1)
  replicate:                # it makes its own tables
    mem_mb: (4000 + input.size_mb) * 2 ** (attempt - 1)
    runtime: (45 + input.size_mb / 10) * 2 ** (attempt - 1)
  translate_test: &translating
    mem_mb: 6000 * 2 ** (attempt - 1)
    runtime: (15 + 30 * input.size_mb) * 2 ** (attempt - 1)
  translate_further_test: *translating
