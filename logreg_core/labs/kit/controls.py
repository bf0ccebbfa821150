"""A lab's controls. Each has a fixed list of stops, so that every frame can be computed ahead."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .parts import number

# The values to compute a scene for, by control name.
Stops = Mapping[str, Any]


@dataclass
class Control:
    name: str
    label: str
    values: list[Any]
    texts: list[str]
    default: Any
    playable: bool = False

    def position(self, value: Any) -> int:
        """The stop nearest to a value."""
        if isinstance(value, str):
            return self.values.index(value)
        return int(np.abs(np.subtract(self.values, value)).argmin())


def slider(name: str, label: str, values: Any, default: float, spec: str = "g") -> Control:
    """A slider over increasing values, which are shown in the format `spec`."""
    values = np.asarray(values).tolist()
    return Control(name, label, values, [number(value, spec) for value in values], default)


def step_slider(steps: Any, default: int) -> Control:
    """The slider named `step`, with a Play button."""
    control = slider("step", "Step", steps, default, ",")
    control.playable = True
    return control


def options(name: str, label: str, values: list[str]) -> Control:
    """Radio buttons, with the first one chosen."""
    return Control(name, label, values, values, values[0])
