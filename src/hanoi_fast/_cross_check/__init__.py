"""Holds the kernels to pure Python that shares none of their logic."""

from .check import cross_check
from .result import CrossCheck

__all__ = ["CrossCheck", "cross_check"]
