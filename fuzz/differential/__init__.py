"""Compares tshape with TensorFlow and TFLite on random graphs. See docs/differential.md."""
