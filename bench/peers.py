"""Times the native peers on one piece of work. Reads it as JSON from standard input, and prints the results as JSON."""

import json
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from lightgbm import LGBMRegressor
from lime.lime_tabular import LimeTabularExplainer
from numpy.typing import NDArray
from scipy.optimize import differential_evolution, nnls
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor, VotingRegressor
from sklearn.inspection import partial_dependence
from sklearn.metrics import r2_score
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from surface_roughness import Surface
from xgboost import XGBRegressor

Array = NDArray[np.float64]
Task = dict[str, Any]
Results = dict[str, dict[str, Any]]


def scaled(model: Any) -> TransformedTargetRegressor:
    """The model with its inputs and its target standardised."""
    return TransformedTargetRegressor(make_pipeline(StandardScaler(), model), transformer=StandardScaler())


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median time in ms of up to 7 runs, or of as many as fit in 4 s, and the last result."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 4000:
        start = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)[(len(times) - 1) // 2], result


def learners(rows: int) -> dict[str, dict[str, Any]]:
    """The peers of each learner, at like settings."""
    leaf = min(20, max(2, rows // 15))
    xgboost, lightgbm = partial(XGBRegressor, n_jobs=1), partial(LGBMRegressor, n_jobs=1, verbose=-1)
    lossguide = {"grow_policy": "lossguide", "max_leaves": 31, "max_depth": 0, "min_child_weight": leaf}
    return {
        "Forest": {"scikit-learn": RandomForestRegressor(100, max_depth=10, max_features=5, random_state=0)},
        "Level-wise boosting": {
            "XGBoost": xgboost(n_estimators=100, max_depth=7),
            "LightGBM": lightgbm(max_depth=7, num_leaves=128, learning_rate=0.3, min_child_samples=1, reg_lambda=1),
        },
        "Leaf-wise boosting": {
            "LightGBM": lightgbm(n_estimators=200, min_child_samples=leaf),
            "XGBoost": xgboost(n_estimators=200, learning_rate=0.1, reg_lambda=0, **lossguide),
        },
        "SVR": {"scikit-learn": scaled(SVR())},
        "MLP": {"scikit-learn": scaled(MLPRegressor(n_iter_no_change=200, random_state=0))},
    }


def bases(rows: int) -> list[Any]:
    return [next(iter(peers.values())) for peers in learners(rows).values()]


def learner(task: Task, x: Array, y: Array) -> Results:
    results, unseen = {}, np.array(task["unseen"])
    for name, model in learners(len(y))[task["name"]].items():
        fit_ms, _ = timed(partial(model.fit, x, y))
        predict_ms, _ = timed(partial(model.predict, unseen[: len(y)]))
        scores = [r2_score(task["truth"], model.fit(draw["x"], draw["y"]).predict(unseen)) for draw in task["draws"]]
        results[name] = {"ms": fit_ms, "predict_ms": predict_ms, "score": float(np.mean(scores))}
    return results


def best_bic(x: Array) -> float:
    return min(GaussianMixture(k, n_init=5, reg_covar=1e-3, random_state=0).fit(x).bic(x) for k in range(1, 7))


def mixture(_: Task, x: Array, __: Array) -> Results:
    ms, bic = timed(partial(best_bic, x))
    return {"scikit-learn": {"ms": ms, "score": bic}}


def explain_row(x: Array, predict: Callable[[Array], Array], samples: int, row: int = 0) -> Any:
    explainer = LimeTabularExplainer(x, mode="regression", discretize_continuous=False, feature_selection="none")
    return explainer.explain_instance(x[row], predict, num_samples=samples)


def even_stack(x: Array, y: Array) -> VotingRegressor:
    return VotingRegressor([(str(k), base) for k, base in enumerate(bases(len(y)))]).fit(x, y)


def lime(_: Task, x: Array, y: Array) -> Results:
    return {"lime": {"ms": timed(partial(explain_row, x, even_stack(x, y).predict, 5000))[0]}}


def pdp(_: Task, x: Array, y: Array) -> Results:
    stack = even_stack(x, y)
    curve = partial(partial_dependence, stack, x, grid_resolution=20, percentiles=(0, 1), kind="both")
    return {"scikit-learn": {"ms": timed(lambda: [curve([k]) for k in range(x.shape[1])])[0]}}


def evolve(task: Task, x: Array, y: Array) -> Results:
    bi, ucs, alpha, dpw, bts = x.T
    ones, logs = np.ones(len(y)), np.log(x)
    m6, m5 = np.c_[ones, bi, ucs, np.log(alpha), dpw, bi * dpw, bts], np.c_[ones, bi, ucs, bts]

    def mse(p: Array) -> Any:
        if task["name"] == "M6":
            rates = m6 @ p
        else:
            rates = m5 @ p[[0, 1, 2, 7]] + p[3] * np.exp(logs[:, [2]] * p[4]) + p[5] * np.exp(logs[:, [3]] * p[6])
        rates -= y[:, None]
        return np.einsum("ij,ij->j", rates, rates) / len(y)

    settings = {"strategy": "rand1bin", "popsize": 10, "maxiter": 999, "mutation": (0.5, 0.8), "recombination": 0.8}
    whole_budget = {"tol": 0, "atol": -1, "polish": False, "vectorized": True, "updating": "deferred", "rng": 0}
    ms, found = timed(partial(differential_evolution, mse, task["bounds"], **settings, **whole_budget))
    return {"SciPy": {"ms": ms, "score": found.fun}}


def grids(rows: int) -> list[list[Any]]:
    """The settings that Rockbench's automatic tuning tries: for the five bases, then for bagged trees."""
    forest, level, leaf, _, _ = bases(rows)

    def vary(model: Any, *changes: dict[str, Any]) -> list[Any]:
        return [clone(model).set_params(**change) for change in changes]

    return [
        vary(forest, {"min_samples_leaf": 3}, {}),
        vary(level, {"max_depth": 2, "learning_rate": 0.1}, {}),
        vary(leaf, {"num_leaves": 4, "learning_rate": 0.03}, {}),
        [scaled(SVR(C=c, gamma=factor / 8)) for c in (1, 10) for factor in (0.1, 1)],
        [
            scaled(MLPRegressor(alpha=l2, learning_rate_init=rate, random_state=0))
            for l2, rate in [(3, 0.01), (1e-4, 1e-3)]
        ],
        vary(forest, {"min_samples_leaf": 3, "max_features": 1.0}, {"max_features": 1.0}),
    ]


def tuned_stack(x: Array, y: Array, inner: Array) -> Callable[[Array], Array]:
    folds, models, columns = PredefinedSplit(inner), [], []
    for grid in grids(len(y)):
        trials = [cross_val_predict(model, x, y, cv=folds) for model in grid]
        best = int(np.argmax([r2_score(y, trial) for trial in trials]))
        models.append(grid[best].fit(x, y))
        columns.append(trials[best])
    out_of_fold = np.column_stack(columns[:5])
    cross_val_predict(clone(bases(len(y))[2]).set_params(n_estimators=100), out_of_fold, y, cv=folds)
    weights = nnls(out_of_fold, y)[0]
    return lambda rows: np.column_stack([model.predict(rows) for model in models[:5]]) @ (weights / weights.sum())


def study(task: Task, x: Array, y: Array) -> Results:
    outer, all_rows, *inners = np.array(task["folds"]).reshape(-1, len(y))

    def whole() -> float:
        held_out = np.empty(len(y))
        for fold, inner in enumerate(inners):
            train = outer != fold
            held_out[~train] = tuned_stack(x[train], y[train], inner[train])(x[~train])
        gaps = abs((x - x.min(0)) / np.ptp(x, axis=0) - ((y - y.min()) / np.ptp(y))[:, None])
        ((gaps.min() + gaps.max() / 2) / (gaps + gaps.max() / 2)).mean(axis=0)
        best_bic(StandardScaler().fit_transform(x))
        stack = tuned_stack(x, y, all_rows)
        for row in range(len(y)):
            explain_row(x, stack, 300, row)
        return float(r2_score(y, held_out))

    ms, score = timed(whole)
    return {"Python": {"ms": ms, "score": score}}


def surface(task: Task, *_: Array) -> Results:
    return {"surface-roughness": {"ms": timed(lambda: Surface(task["path"], verbose=False).evaluate_thetamax_cp1())[0]}}


def main() -> None:
    task = json.load(sys.stdin)
    works = {work.__name__: work for work in (learner, mixture, lime, pdp, evolve, study, surface)}
    results = works[task["work"]](task, np.array(task.get("x", [])), np.array(task.get("y", [])))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print("\n" + json.dumps([{"name": name, "mb": peak, **result} for name, result in results.items()]))


if __name__ == "__main__":
    main()
