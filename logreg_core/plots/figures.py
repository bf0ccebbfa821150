"""The matplotlib decoration that would otherwise crowd the notebooks' cells."""

import base64
import html
import io
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from .palette import CLASS_COLOURS, CLASS_MARKERS, GREEN, GREY, INK, PROBABILITY_RAMP, PURPLE

STYLE: dict[Any, Any] = {
    "figure.figsize": (9, 3.3),
    "figure.dpi": 100,
    "figure.constrained_layout.use": True,
    "font.size": 13,
    "axes.titlesize": 13,
    "axes.spines.top": False,
    "axes.spines.right": False,
    # Curves avoid the two class colours, and differ in their dashes as well.
    "axes.prop_cycle": plt.cycler(  # type: ignore[attr-defined]
        color=[PURPLE, GREEN, INK, GREY], linestyle=["-", "--", "-.", ":"]
    ),
    "lines.linewidth": 2.5,
    "legend.frameon": False,
}


def panels(*labels: tuple[str, str]) -> list[Axes]:
    """Axes side by side, one for each (x label, y label)."""
    _, row = plt.subplots(ncols=len(labels), squeeze=False)
    for ax, (xlabel, ylabel) in zip(row[0], labels, strict=True):
        ax.set(xlabel=xlabel, ylabel=ylabel)
    return list(row[0])


def axes(xlabel: str, ylabel: str) -> Axes:
    return panels((xlabel, ylabel))[0]


def show(ax: Axes, description: str) -> None:
    """Display the figure, with a description for screen readers and a legend clear of the data."""
    figure: Any = ax.figure
    entries: dict[str, Any] = {}
    for each in figure.axes:
        handles, labels = each.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
        if each.get_legend():
            each.get_legend().remove()
    if entries:
        figure.legend(entries.values(), entries.keys(), loc="outside right center")
    png = io.BytesIO()
    figure.savefig(png, format="png", facecolor="white", metadata={"Software": None})
    plt.close(figure)
    bundle = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": description}
    display(bundle, metadata={"image/png": {"alt": description}}, raw=True)
    # JupyterLab ignores that alt text, so its screen readers get an invisible copy.
    spoken = f'<span role="img" aria-label="{html.escape(description)}"></span>'
    display({"text/html": spoken}, raw=True)


def classes(ax: Axes, features: Any, labels: Any, names: Sequence[str]) -> Axes:
    """Scatter two feature columns, with a colour and a marker for each class from 0 upwards."""
    features, labels = np.asarray(features), np.asarray(labels)
    for k, name in enumerate(names):
        x, y = features[labels == k].T
        look: Any = {"color": CLASS_COLOURS[k], "marker": CLASS_MARKERS[k], "edgecolor": "white"}
        ax.scatter(x, y, 50, label=name, linewidth=0.5, zorder=3, **look)
    return ax


def outcomes(ax: Axes, x: Any, y: Any, names: Sequence[str]) -> Axes:
    """Scatter 0/1 labels against one feature."""
    return classes(ax, np.column_stack([x, y]), y, names)


def probability_contours(ax: Axes, x1: Any, x2: Any, p: Any, label: str | None) -> Axes:
    """Filled bands of p over a grid, with lines at 0.1, 0.5 and 0.9. `label` adds a colour bar."""
    colours = LinearSegmentedColormap.from_list("probability", PROBABILITY_RAMP)
    bands = ax.contourf(x1, x2, p, levels=np.linspace(0, 1, 11), cmap=colours)
    if label:
        ax.figure.colorbar(bands, ax=ax, label=label, ticks=[0, 0.5, 1])
    # Left to choose its own levels, matplotlib may draw no line at 0.5 at all.
    lines = ax.contour(x1, x2, p, levels=[0.1, 0.5, 0.9], colors=INK, linewidths=[1, 2.5, 1])
    for text in ax.clabel(lines, fmt="%.1f", fontsize=12):
        text.set(zorder=4, bbox={"facecolor": "white", "linewidth": 0, "pad": 1})
    return ax
