"""What the checker knows about one exercise, and two ways to build its list of mistakes."""

import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

Function = Callable[..., Any]
Case = tuple[Any, ...]
# What to tell the student, one line for each slip, and a function that makes those slips.
Mistakes = Mapping[str, Function]
RIGHT = "right"
# Functions to apply to a case's arguments, by parameter name.
Changes = Mapping[str, Function]


@dataclass(frozen=True)
class Exercise:
    notebook: int
    reference: Function
    cases: Sequence[Case]
    hints: Sequence[str]
    mistakes: Mistakes = field(default_factory=dict)
    extremes: Sequence[Case] = ()  # where a right formula can still overflow or lose its digits
    remedy: str = ""  # what to do about that
    rtol: float = 1e-6
    atol: float = 1e-9

    @property
    def name(self) -> str:
        return self.reference.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def named(self, case: Case) -> dict[str, Any]:
        """The case's arguments by name. It may leave out those that have defaults."""
        return dict(zip(self.parameters, case, strict=False))

    def changed(self, case: Case, changes: Changes) -> Case:
        """The case, with each function in `changes` applied to the argument of that name."""
        return tuple(
            changes[name](value) if name in changes else value
            for name, value in self.named(case).items()
        )


def inherited(mistakes: Mistakes, formula: Function) -> dict[str, Function]:
    """An earlier exercise's mistakes, made inside `formula(wrong_function, *arguments)`."""
    return {message: partial(formula, wrong) for message, wrong in mistakes.items()}


def variations(formula: Function, **parts: Mapping[str, Any]) -> dict[str, Function]:
    """`formula` with one or two of its parts wrong. Each part lists its RIGHT value and others."""
    mistakes: dict[str, Function] = {}
    for chosen in itertools.product(*(choices.items() for choices in parts.values())):
        messages, values = zip(*chosen, strict=True)
        slips = [message for message in messages if message != RIGHT]
        if 1 <= len(slips) <= 2:
            mistakes["\n".join(slips)] = partial(formula, **dict(zip(parts, values, strict=True)))
    return mistakes
