"""LogisticClassifier: checks the input, calls the maths, and explains trouble."""

from .classifier import LogisticClassifier
from .report import CollinearityWarning, SeparationWarning

__all__ = ["CollinearityWarning", "LogisticClassifier", "SeparationWarning"]
