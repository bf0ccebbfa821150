"""The course's exercises, and `check`, which says what is wrong with an answer to one."""

from .catalogue import EXERCISES
from .checker import check
from .feedback import Feedback
from .record import Exercise
from .source import show_source

__all__ = ["EXERCISES", "Exercise", "Feedback", "check", "show_source"]
