"""Time LogisticClassifier against its peers on simulated data, and print Markdown tables.

    python course.py bench fits [speed] [memory] [rows] [other]

Needs about 4 GB of memory. Contenders take turns, and each
one's best time counts. A peer competes only if it comes within 1e-8 of the best mean loss.
"""

import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sklearn
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logreg_core import softmax
from logreg_core.datasets import read_table
from logreg_core.estimator import LogisticClassifier

Predict = Callable[[Any], np.ndarray]
NO_PENALTY = {"alpha": 0} if "alpha" in LogisticRegression().get_params() else {"C": np.inf}
CASES = [
    (100, 2, "plain"),
    (10_000, 10, "plain"),
    (20_000, 20, "plain"),
    (100_000, 100, "plain"),
    (1_000_000, 20, "plain"),
    (20_000, 500, "plain"),
    (10_000, 10, "sorted by class"),
    (10_000, 10, "rare class"),
    (10_000, 10, "dummies"),
    (10_000, 10, "DataFrame"),
    (10_000, 10, "three classes"),
    (10_000, 10, "skewed"),
    (20_000, 20, "skewed"),
    (200_000, 20, "sorted by class"),
    (200_000, 20, "rare class"),
    (200_000, 40, "dummies"),
    (200_000, 20, "DataFrame"),
    (200_000, 20, "three classes"),
    (100_000, 100, "correlated"),
]


def simulate(n_rows: int, n_columns: int, kind: str = "plain") -> tuple[Any, np.ndarray]:
    random = np.random.default_rng(n_rows + n_columns)
    X = random.standard_normal((n_rows, n_columns))
    if kind == "correlated":
        X += 2 * random.standard_normal((n_rows, 1))
    if kind == "skewed":
        X = np.exp(0.8 * X)
    if kind == "dummies":  # one category, whose levels get steadily rarer
        shares = 1 / np.arange(1, n_columns - 3) ** 1.5
        levels = random.choice(len(shares), n_rows, p=shares / shares.sum())
        X[:, 5:] = levels[:, np.newaxis] == np.arange(1, len(shares))
    n_classes = 3 if kind == "three classes" else 2
    z = X @ random.normal(0, n_columns**-0.5, (n_columns, n_classes))
    z[:, 0] += 7 if kind == "rare class" else 0.3
    y = (softmax(z).cumsum(axis=1) < random.random((n_rows, 1))).sum(axis=1)
    if kind == "sorted by class":
        X, y = X[np.argsort(y)], np.sort(y)
    if kind == "separated":
        X[:, 0] = (y == 1) & (X[:, 0] > 1)
    if kind == "collinear":
        X[:, 0] = X[:, 1] + X[:, 2]
    if kind == "timestamps":
        X[:, 0] = 1.7e9 + 1e4 * X[:, 0]
    if kind == "DataFrame":  # mixed units and types
        X = pd.DataFrame(X * np.geomspace(0.1, 1000, n_columns) + 5).add_prefix("x")
        X = X.assign(x0=X.x0 > 5, **{X.columns[-1]: X.iloc[:, -1].astype(int)})
    return X, y


def ours(X: Any, y: np.ndarray) -> Predict:
    return LogisticClassifier().fit(X, y).predict_proba


def newton_cholesky(X: Any, y: np.ndarray, tol: float) -> Predict:
    model = LogisticRegression(solver="newton-cholesky", tol=tol, **NO_PENALTY)
    return model.fit(X, y).predict_proba


def scaled_lbfgs(X: Any, y: np.ndarray, tol: float) -> Predict:
    model = LogisticRegression(tol=tol, max_iter=1000, **NO_PENALTY)
    return make_pipeline(StandardScaler(), model).fit(X, y).predict_proba


def glum(X: Any, y: np.ndarray, tol: float) -> Predict:
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol)
    return model.fit(X, y).predict


def statsmodels(X: Any, y: np.ndarray, tol: float) -> Predict:
    def design(X: Any) -> np.ndarray:
        return np.column_stack([np.ones(len(X)), np.asarray(X, dtype=float)])

    result = (sm.MNLogit if y.max() > 1 else sm.Logit)(y, design(X)).fit(disp=False, tol=tol)
    return lambda X: result.predict(design(X))


PEERS = {
    "scikit-learn, newton-cholesky": newton_cholesky,
    "scikit-learn, scaled L-BFGS": scaled_lbfgs,
    "glum": glum,
    "statsmodels": statsmodels,
}


def mean_loss(predict: Predict, X: Any, y: np.ndarray) -> float:
    p = predict(X)
    p = np.column_stack([1 - p, p]) if p.ndim == 1 else p
    return -np.log(p[np.arange(len(y)), y]).mean()


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_seconds(work: Callable[[], Any], budget: float = 0.5) -> float:
    times = [seconds(work)]
    while sum(times) < budget:
        times.append(seconds(work))
    return min(times)


def ms(duration: float) -> str:
    return f"{duration * 1000:,.{2 if duration < 0.01 else 0}f} ms"


def race(X: Any, y: np.ndarray) -> tuple[dict[str, float], float]:
    """Each contender's best time, and how far our loss is above the best. Peers get the loosest
    tolerance at which they are accurate."""
    runs = {"ours": partial(ours, X, y)}
    losses = [mean_loss(ours(X, y), X, y)]
    for name, peer in PEERS.items():
        if name == "glum" and y.max() > 1:
            continue
        for tol in (1e-4, 1e-5, 1e-6, 1e-8):
            losses.append(mean_loss(peer(X, y, tol), X, y))
            if losses[-1] <= min(losses) + 1e-8:
                runs[name] = partial(peer, X, y, tol)
                break
    times = dict.fromkeys(runs, np.inf)
    for _ in range(3):
        for name, run in runs.items():
            time.sleep(0.15)  # lets the last contender's threads stop spinning
            times[name] = min(times[name], best_seconds(run, 0.3))
        fastest_peer = min(duration for name, duration in times.items() if name != "ours")
        runs = {name: run for name, run in runs.items() if times[name] < 2 * fastest_peer}
    return times, losses[0] - min(losses)


def speed() -> Iterator[Iterable[str]]:
    yield "Rows × columns", "Data", "Ours", "Fastest peer", "Its time", "Ratio", "Our excess loss"
    for n_rows, n_columns, kind in CASES:
        times, excess = race(*simulate(n_rows, n_columns, kind))
        own = times.pop("ours")
        peer = min(times, key=times.get)
        size, ratio = f"{n_rows:,} × {n_columns}", f"{times[peer] / own:.1f}"
        yield size, kind, ms(own), peer, ms(times[peer]), ratio, f"{excess:.0e}"


def memory() -> Iterator[Iterable[str]]:
    yield "Rows × columns", "Data", "Time", "Peak extra memory", "As a multiple of X in float64"
    awkward = [(200_000, 20, kind) for kind in ("timestamps", "collinear", "separated")]
    for n_rows, n_columns, kind in CASES[1:] + awkward:
        X, y = simulate(n_rows, n_columns, kind)
        duration = best_seconds(partial(ours, X, y))
        tracemalloc.start()
        ours(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        size, multiple = f"{n_rows:,} × {n_columns}", f"{peak / (8 * X.size):.2f}"
        yield size, kind, ms(duration), f"{peak / 1e6:.1f} MB", multiple


def rows() -> Iterator[Iterable[str]]:
    yield "Rows × columns", "Time", "For each row"
    X, y = simulate(10_000_000, 20)
    for n_rows in (100_000, 1_000_000, 3_000_000, 10_000_000):
        duration = best_seconds(partial(ours, X[:n_rows], y[:n_rows]), budget=2)
        yield f"{n_rows:,} × 20", ms(duration), f"{duration / n_rows * 1e9:.0f} ns"


def other() -> Iterator[Iterable[str]]:
    yield "Rows × columns", "predict_proba", "summary", "read_table", "pandas.read_csv"
    for n_rows, n_columns in [(100, 2), (10_000, 10), (500_000, 20), (5_000, 500)]:
        X, y = simulate(n_rows, n_columns)
        model = LogisticClassifier().fit(X, y)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "table.csv"
            table = pd.DataFrame(X.round(4)).add_prefix("x")
            table.assign(y=np.where(y, "yes", "no")).to_csv(path, index=False)
            jobs = [partial(model.predict_proba, X), model.summary]
            jobs += [partial(read_table, path), partial(pd.read_csv, path)]
            yield f"{n_rows:,} × {n_columns}", *(ms(best_seconds(job)) for job in jobs)


def print_table(lines: Iterator[Iterable[str]]) -> None:
    for number, line in enumerate(map(list, lines)):
        print("|", " | ".join(line), "|", flush=True)
        if number == 0:
            print("| --- " * len(line) + "|")
    print()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    tables = {table.__name__: table for table in (speed, memory, rows, other)}
    if unknown := set(sys.argv[1:]) - set(tables):
        sys.exit(f"No table is called {', '.join(unknown)}. Choose from {', '.join(tables)}.")
    print(f"NumPy {np.__version__}, scikit-learn {sklearn.__version__}\n")
    for name in sys.argv[1:] or tables:
        print_table(tables[name]())
