"""Find things in a lab's frame."""

import numpy as np

from logreg_core.labs.kit.parts import SATURATED_SCORE


def marks(panel, kind):
    return [mark for mark in panel.marks if type(mark).__name__ == kind]


def named(panel, legend):
    (mark,) = [mark for mark in panel.marks if mark.legend == legend]
    return mark


def shaded_beta(panel):
    """The coefficients of the model that a panel's shading shows."""
    corner, across, up = SATURATED_SCORE * marks(panel, "Shading")[0].plane
    slopes = np.array([across / (panel.x.high - panel.x.low), up / (panel.y.high - panel.y.low)])
    return np.array([corner - slopes @ [panel.x.low, panel.y.low], *slopes])
