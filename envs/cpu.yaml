# For the whole workflow, in place of `make`. From the checkout:
#     conda env create -f envs/cpu.yaml && conda activate jazh && snakemake --cores 8 all
name: jazh
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pytorch-cpu>=2.9
  - make
  - pip:
      - --editable ..
