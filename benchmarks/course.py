"""Time what a student waits for: imports, Run All, and the larger inputs that labs accept."""

import subprocess
import sys
import time
from collections.abc import Callable

import nbformat
import numpy as np

from logreg_core import add_intercept, predict_proba
from logreg_core.labs import LearningRateLab, ThresholdLab
from tools.refresh_notebooks import NOTEBOOKS, execute

START = "import time as _time; _start = _time.perf_counter()"
# Not getrusage, whose peak a new process inherits from its parent.
STOP = """
_peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(f"{_time.perf_counter() - _start:.1f} | {int(_peak) / 1024:.0f}")
"""


def import_ms(module: str) -> float:
    timed = f"{START}; import {module}; print(_time.perf_counter() - _start)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", timed]))


def imports() -> None:
    modules = ["numpy", "logreg_core"]
    modules += [f"logreg_core.{name}" for name in ("exercises", "labs", "estimator")]
    best = np.min([[import_ms(module) for module in modules] for _ in range(9)], axis=0)
    print("| Import | ms | Against NumPy |\n| --- | --- | --- |")
    for module, ms in zip(modules, best, strict=True):
        print(f"| `{module}` | {ms:.0f} | {ms / best[0]:.2f} |")


def notebooks() -> None:
    print("\n| Notebook | Run All (s) | Peak memory (MB) |\n| --- | --- | --- |")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        start, stop = map(nbformat.v4.new_code_cell, (START, STOP))
        notebook.cells = [start, *notebook.cells, stop]
        execute(notebook, NOTEBOOKS)
        print(f"| {path.stem[:2]} | {stop.outputs[0].text.strip()} |", flush=True)


def seconds(build: Callable[..., object], *arguments: object, **options: object) -> str:
    start = time.perf_counter()
    build(*arguments, **options)._repr_mimebundle_()
    return f"{time.perf_counter() - start:.2f}"


def larger_labs() -> None:
    random = np.random.default_rng()
    features = random.normal([3, 500], [1, 80], (1_000_000, 2))
    p = predict_proba([-8, 1, 0.01], add_intercept(features))
    y = random.uniform(size=len(p)) < p
    print("\n| Lab on fresh data | Build and still picture (s) |\n| --- | --- |")
    for rows, steps in (100, 300), (1_000, 300), (5_000, 300), (100, 10_000):
        taken = seconds(LearningRateLab, features[:rows], y[:rows], steps=steps)
        print(f"| `LearningRateLab`, {rows:,} rows, {steps:,} steps | {taken} |")
    print(f"| `ThresholdLab`, {len(y):,} rows | {seconds(ThresholdLab, y, p)} |")


if __name__ == "__main__":
    imports()
    notebooks()
    larger_labs()
