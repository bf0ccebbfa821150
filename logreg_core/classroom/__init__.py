"""Running the course: notebook set-up and the logreg-course command."""

from .notebook import setup

__all__ = ["setup"]
