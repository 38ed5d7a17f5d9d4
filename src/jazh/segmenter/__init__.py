"""CWSTransformer: Chinese word segmentation as translation, with Translation Correcting.

This subpackage needs only torch, NumPy, regex and safetensors.
"""
