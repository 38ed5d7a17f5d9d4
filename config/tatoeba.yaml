# Tatoeba's Mandarin–Japanese sentences, from OPUS. They are by the contributors of tatoeba.org, CC BY 2.0 FR.
#     snakemake all --cores 8 --configfile config/tatoeba.yaml
# The zip is downloaded once, into the cache. To pin its content, add `sha256` beside `path`.

corpus:
  train:
    - path: https://object.pouta.csc.fi/OPUS-Tatoeba/v2023-04-12/moses/cmn-ja.txt.zip
  simplify: true            # Tatoeba's Mandarin mixes Traditional and Simplified characters
