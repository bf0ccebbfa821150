"""The course's colours and markers. Hues are Okabe and Ito's, which survive colour blindness."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array

BLUE = "#0072B2"
ORANGE = "#D55E00"
GREEN = "#009E73"
PURPLE = "#B0558C"
INK = "#222222"
GREY = "#767676"

# By class: y = 0, y = 1, then a third. Shape repeats what colour says.
CLASS_COLOURS = (BLUE, ORANGE, GREEN)
CLASS_MARKERS = ("o", "^", "s")
CLASS_SHAPES = ("circle", "triangle-up", "square")

# Probability 0, 0.5 and 1: pale enough for points and lines to stand out on it.
PROBABILITY_RAMP = ("#9CC7E2", "#FFFFFF", "#F2BC92")


def class_tint(classes: Any, confidence: Any) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """RGBA bytes: each class's colour, fading to nothing with confidence, to suit any paper."""
    tint = to_rgba_array(CLASS_COLOURS)[classes]
    tint[..., 3] = 0.3 * confidence
    return (255 * tint).round().astype(np.uint8)


def probability_colours(p: Any) -> np.ndarray[Any, np.dtype[np.uint8]]:
    return class_tint((p > 0.5).astype(int), np.abs(2 * p - 1))
