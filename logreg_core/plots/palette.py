"""The course's colours and markers. Hues are Okabe and Ito's, which survive colour blindness."""

BLUE = "#0072B2"
ORANGE = "#D55E00"
GREEN = "#009E73"
PURPLE = "#B0558C"
INK = "#222222"
GREY = "#6B6B6B"

# By class: y = 0, y = 1, then a third. Shape repeats what colour says.
CLASS_COLOURS = (BLUE, ORANGE, GREEN)
CLASS_MARKERS = ("o", "^", "s")
CLASS_SHAPES = ("circle", "triangle-up", "square")

# Probability 0, 0.5 and 1: pale enough for points and lines to stand out on it.
PROBABILITY_RAMP = ("#9CC7E2", "#FFFFFF", "#F2BC92")
