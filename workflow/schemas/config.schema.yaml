$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of a run. config/config.yaml explains each and gives its default.
$defs:
  language: {enum: [ja, zh]}
  arm: {type: string}
  aligner: {enum: [anymalign, anymalign-merged, eflomal, hmm, ibm4, giza, given, transformer]}
  positive: {type: integer, minimum: 1}
  path: {type: string, minLength: 1}
  paths: {type: array, items: {$ref: "#/$defs/path"}}
  location:
    type: [string, array]
    minLength: 1
    items: {$ref: "#/$defs/path"}
    minItems: 2
    maxItems: 2
  entries:
    type: array
    items:
      if: {type: object}
      then:
        additionalProperties: false
        required: [path]
        properties:
          path: {$ref: "#/$defs/location"}
          encoding: {type: string}
          aligned: {type: boolean}
          sha256: {type: [string, array], items: {type: string}}
          columns: {type: array, items: {type: [string, integer]}, minItems: 2, maxItems: 2}
      else: {$ref: "#/$defs/location"}
  index: {type: integer, minimum: 1, maximum: 32}
  beam: {type: integer, minimum: 1, maximum: 100000}
  system:
    type: object
    additionalProperties: false
    properties:
      like: {type: string}
      arm: {$ref: "#/$defs/arm"}
      aligner: {$ref: "#/$defs/aligner"}
      description: {type: string}
      seed: {$ref: "#/properties/seed"}
      replicates: {$ref: "#/properties/replicates"}
      segmenter: {$ref: "#/properties/segmenter"}
      anymalign: {$ref: "#/properties/anymalign"}
      word_alignment: {$ref: "#/properties/word_alignment"}
      phrases: {$ref: "#/properties/phrases"}
      lm: {$ref: "#/properties/lm"}
      features: {$ref: "#/properties/features"}
      decoder: {$ref: "#/properties/decoder"}
      tuning: {$ref: "#/properties/tuning"}
      engine: {$ref: "#/properties/engine"}
      neural: {$ref: "#/properties/neural"}
      moses: {$ref: "#/properties/moses"}
      given: {$ref: "#/properties/given"}
type: object
additionalProperties: false
properties:
  source: {$ref: "#/$defs/language"}
  target: {$ref: "#/$defs/language"}
  seed: {type: integer, minimum: 0, maximum: 2147483647}
  replicates: {type: integer, minimum: 1, maximum: 100}
  description: {type: string}
  corpus:
    type: object
    additionalProperties: false
    properties:
      train: {$ref: "#/$defs/entries"}
      tune: {$ref: "#/$defs/entries"}
      test: {$ref: "#/$defs/entries"}
      monolingual: {$ref: "#/$defs/entries"}
      tune_size: {$ref: "#/$defs/positive"}
      test_size: {$ref: "#/$defs/positive"}
      encoding: {type: [string, "null"]}
      max_length: {type: integer, minimum: 1, maximum: 1000}
      max_ratio: {type: number, minimum: 1}
      simplify: {type: boolean}
  arms:
    type: array
    items: {$ref: "#/$defs/arm"}
    minItems: 1
    uniqueItems: true
  aligners:
    type: array
    items: {$ref: "#/$defs/aligner"}
    minItems: 1
    uniqueItems: true
  best:
    if: {type: object}
    then: {$ref: "#/$defs/system"}
    else: {type: boolean}
  tokenizers: {type: object, propertyNames: {type: string}, additionalProperties: {type: object}}
  systems: {type: object, propertyNames: {type: string}, additionalProperties: {$ref: "#/$defs/system"}}
  compare:
    type: array
    items: {type: array, items: {type: string}, minItems: 2, maxItems: 2, uniqueItems: true}
  tests:
    type: object
    propertyNames: {type: string}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [source, references]
      properties:
        source: {$ref: "#/$defs/path"}
        references: {$ref: "#/$defs/paths", minItems: 1}
  train_sizes: {type: array, items: {type: integer, minimum: 10}, uniqueItems: true}
  features: {type: array, items: {type: string}, uniqueItems: true}
  segmenter:
    type: object
    additionalProperties: false
    properties:
      method: {enum: [cwstransformer, jieba, given]}
      preset: {enum: [default, long, pretrained]}
      train: {$ref: "#/$defs/paths"}
      model: {type: [string, "null"]}
      device: {enum: [auto, cpu, cuda]}
  segmentation_study:
    type: object
    additionalProperties: false
    properties:
      test: {$ref: "#/$defs/paths"}
      effort: {type: number, exclusiveMinimum: 0}
  anymalign:
    type: object
    additionalProperties: false
    properties:
      max_index:
        if: {type: object}
        then: {additionalProperties: {$ref: "#/$defs/index"}}
        else: {$ref: "#/$defs/index"}
      max_length: {$ref: "#/$defs/index"}
      baseline_passes: {$ref: "#/$defs/positive"}
      passes: {$ref: "#/$defs/positive"}
      pass_limit: {$ref: "#/$defs/positive"}
  word_alignment:
    type: object
    additionalProperties: false
    properties:
      samplers: {$ref: "#/$defs/positive"}
      through_words:
        type: array
        uniqueItems: true
        items: {enum: [[ja], [zh], [ja, zh]]}
  phrases:
    type: object
    additionalProperties: false
    properties:
      max_length: {type: integer, minimum: 1, maximum: 20}
      smoothing: {enum: [good-turing, none]}
      pooled: {type: boolean}
  lm:
    type: object
    additionalProperties: false
    properties:
      order: {type: integer, minimum: 2, maximum: 6}
  decoder:
    type: object
    additionalProperties: false
    properties:
      beam: {$ref: "#/$defs/beam"}
      distortion_limit: {type: integer, minimum: 0, maximum: 62}
      table_limit: {type: integer, minimum: 0, maximum: 100000}
      beam_factor: {type: number, minimum: 0.01, maximum: 100}
      split_compounds: {type: boolean}
      keep_negation: {type: boolean}
  tuning:
    type: object
    additionalProperties: false
    properties:
      method: {enum: [mert, expected-bleu]}
      start: {type: object, additionalProperties: {type: array, items: {type: number}}}
      frozen: {type: object, additionalProperties: {type: array, items: {$ref: "#/$defs/positive"}}}
      iteration_cap: {type: [integer, "null"], minimum: 1}
      runs: {$ref: "#/$defs/positive"}
      iterations: {$ref: "#/$defs/positive"}
      nbest: {type: integer, minimum: 2, maximum: 10000}
      restarts: {type: integer, minimum: 0}
      beam: {$ref: "#/$defs/beam"}
  engine: {enum: [builtin, moses, transformer]}
  neural:
    type: object
    additionalProperties: false
    properties:
      preset: {enum: [default, long, none]}
      effort: {type: number, exclusiveMinimum: 0, maximum: 100}
      device: {enum: [auto, cpu, cuda]}
      rescore: {type: boolean}
  moses:
    type: object
    additionalProperties: false
    properties:
      root: {type: [string, "null"]}
      decoder: {enum: [moses, moses2]}
      giza: {type: [string, "null"]}
  given:
    type: object
    additionalProperties: false
    properties:
      lm: {type: object, propertyNames: {$ref: "#/$defs/arm"}, additionalProperties: {$ref: "#/$defs/path"}}
      alignments: {$ref: "#/properties/given/properties/lm"}
      anymalign: {type: object, propertyNames: {$ref: "#/$defs/arm"}, additionalProperties: {$ref: "#/$defs/paths"}}
  external:
    type: object
    propertyNames: {type: string}
    additionalProperties:
      if: {type: object}
      then: {additionalProperties: {$ref: "#/$defs/path"}}
      else: {$ref: "#/$defs/path"}
