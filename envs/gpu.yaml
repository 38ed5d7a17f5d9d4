# For the whole workflow, with a CUDA build of PyTorch for the segmenter. From the checkout:
#     conda env create -f envs/gpu.yaml && conda activate jazh && snakemake --cores 8 all
name: jazh
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pytorch-gpu>=2.9
  - make
  - pip:
      - --editable ..
