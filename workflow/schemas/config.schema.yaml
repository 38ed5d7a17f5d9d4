$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of a run. config/config.yaml explains each and gives its default.
$defs:
  language: {enum: [ja, zh]}
  arm: {enum: [preseg, unseg, katakana]}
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
type: object
additionalProperties: false
properties:
  source: {$ref: "#/$defs/language"}
  target: {$ref: "#/$defs/language"}
  seed: {type: integer, minimum: 0, maximum: 2147483647}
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
    items: {enum: [anymalign, anymalign-merged, eflomal, ibm4, giza, given]}
    minItems: 1
    uniqueItems: true
  best: {type: boolean}
  segmenter:
    type: object
    additionalProperties: false
    properties:
      method: {enum: [cwstransformer, jieba, given]}
      preset: {enum: [default, long]}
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
        type: object
        additionalProperties: false
        properties:
          preseg: {$ref: "#/$defs/index"}
          unseg: {$ref: "#/$defs/index"}
          katakana: {$ref: "#/$defs/index"}
      max_length: {$ref: "#/$defs/index"}
      baseline_passes: {$ref: "#/$defs/positive"}
      passes: {$ref: "#/$defs/positive"}
      pass_limit: {$ref: "#/$defs/positive"}
  word_alignment:
    type: object
    additionalProperties: false
    properties:
      samplers: {$ref: "#/$defs/positive"}
  phrases:
    type: object
    additionalProperties: false
    properties:
      max_length: {type: integer, minimum: 1, maximum: 20}
      smoothing: {enum: [good-turing, none]}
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
  tuning:
    type: object
    additionalProperties: false
    properties:
      runs: {$ref: "#/$defs/positive"}
      iterations: {$ref: "#/$defs/positive"}
      nbest: {type: integer, minimum: 2, maximum: 10000}
      restarts: {type: integer, minimum: 0}
      beam: {$ref: "#/$defs/beam"}
  engine: {enum: [builtin, moses]}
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
    additionalProperties: {$ref: "#/$defs/path"}
