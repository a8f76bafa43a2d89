"""Writes tests/engine/reference.json: what the Python libraries give on cases that the engine's tests repeat.

Run by `cargo xtask reference`. The small table is generated here. Of the concrete table, only scores are kept.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import r2_score
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from peers import scaled

Array = NDArray[np.float64]
ROOT = Path(__file__).parent.parent


def deterministic(x: Array, y: Array, unseen: Array) -> dict[str, list[float]]:
    """Predictions of fits with no randomness. The boosters place thresholds differently, so theirs are on x."""
    level = {"n_estimators": 20, "max_depth": 3, "base_score": y.mean()}
    leaf = {"n_estimators": 20, "num_leaves": 6, "min_child_samples": 8, "min_data_in_bin": 1, "verbose": -1}
    cases = {
        "tree": (DecisionTreeRegressor(max_depth=4, min_samples_leaf=5), unseen),
        "svr": (scaled(SVR(C=3.0, tol=1e-5)), unseen),
        "level_wise": (XGBRegressor(**level), x),
        "level_wise_penalised": (XGBRegressor(**level, reg_lambda=5, reg_alpha=y.std(), gamma=0.5 * y.var()), x),
        "leaf_wise": (LGBMRegressor(**leaf), x),
    }
    return {name: model.fit(x, y).predict(rows).tolist() for name, (model, rows) in cases.items()}


def mixtures(x: Array) -> dict[str, list[float]]:
    """Log-likelihood and BIC of three classes, started from each row's nearest of the first three rows."""
    nearest = ((x[:, None] - x[:3]) ** 2).sum(axis=2).argmin(axis=1)

    class FromNearest(GaussianMixture):
        def _initialize_parameters(self, data: Array, *_: Any, **__: Any) -> None:
            self._initialize(data, np.eye(3)[nearest])

    fits = {kind: FromNearest(3, covariance_type=kind).fit(x) for kind in ["full", "tied", "diag", "spherical"]}
    return {kind: [fit.score(x) * len(x), fit.bic(x)] for kind, fit in fits.items()}


def concrete() -> dict[str, float]:
    """Held-out R² at the papers' settings, on folds that a hash of the row number gives."""
    table = pd.read_excel(ROOT.parent / "shared/data/concrete/concrete.xls").to_numpy(dtype=float)
    x, y = table[:, :-1], table[:, -1]
    folds = PredefinedSplit([(row * 2654435761 % 2**32 >> 16) % 5 for row in range(len(y))])
    peers = {
        "Random forest": RandomForestRegressor(100, max_depth=10, random_state=0),
        "Bagged trees": RandomForestRegressor(100, max_depth=10, random_state=1),
        "Level-wise boosting": XGBRegressor(n_estimators=100, max_depth=7),
        "Leaf-wise boosting": LGBMRegressor(n_estimators=200, num_leaves=31, verbose=-1),
        "SVR": scaled(SVR()),
        "MLP": scaled(MLPRegressor(random_state=0)),
    }
    return {name: r2_score(y, cross_val_predict(model, x, y, cv=folds)) for name, model in peers.items()}


def main() -> None:
    rng = np.random.default_rng(7)
    x, unseen = rng.normal(size=(90, 3)).round(3), rng.normal(size=(20, 3)).round(3)
    y = (3 * np.sin(x[:, 0]) + x[:, 1] * x[:, 2] + 0.3 * rng.normal(size=90)).round(3)
    reference = {
        "x": x.tolist(),
        "y": y.tolist(),
        "unseen": unseen.tolist(),
        "predictions": deterministic(x, y, unseen),
        "mixtures": mixtures(x),
        "concrete_r2": concrete(),
    }
    (ROOT / "tests/engine/reference.json").write_text(json.dumps(reference) + "\n")


if __name__ == "__main__":
    main()
