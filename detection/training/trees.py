"""Turning a fitted scikit-learn model into the plain arrays that ship."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from detection.text.trees import Trees


def exported(model: HistGradientBoostingClassifier, sample: np.ndarray) -> Trees:
    """scikit-learn keeps these trees private, so the copy is checked against the model on the sample rows."""
    trees = [predictor.nodes for (predictor,) in model._predictors]
    sizes = [len(tree) for tree in trees]
    roots, nodes = np.cumsum([0, *sizes[:-1]]), np.concatenate(trees)
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    values = nodes["value"] * nodes["is_leaf"]
    values[: sizes[0]] += model._baseline_prediction.item()
    nearest = nodes["num_threshold"].astype(np.float32)
    copy = Trees(
        roots=roots.astype(np.uint32),
        depths=np.array([tree["depth"].max() for tree in trees], np.int64),
        features=nodes["feature_idx"].astype(np.uint16),
        thresholds=np.where(nearest > nodes["num_threshold"], np.nextafter(nearest, -np.inf), nearest),
        children=children.astype(np.uint32),
        values=values.astype(np.float32),
    )
    sample = sample.astype(np.float32)
    np.testing.assert_allclose(copy.scores(sample), model.decision_function(sample), atol=1e-3)
    return copy
