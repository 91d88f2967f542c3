"""Kernels that several parts of the product share."""
