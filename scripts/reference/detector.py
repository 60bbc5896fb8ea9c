"""Writes the reference values for the 1D-CNN and the ROC statistics, from NumPy, SciPy and scikit-learn.

Run from the project's root: python scripts/reference/detector.py
"""

import json
from pathlib import Path

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score, roc_curve

SHAPE = {"length": 5, "channels": 2, "kernelSize": 3, "filters": [3, 2], "dense": [4]}
LAYER_SIZES = [(6, 3), (9, 2), (10, 4), (4, 1)]
STEP = 1e-6
ACTIVATIONS = {"elu": lambda x: np.where(x > 0, x, np.expm1(x)), "relu": lambda x: np.maximum(x, 0)}
rng = np.random.default_rng(1)


def convolve(sequence, kernel):
    taps = kernel.reshape(SHAPE["kernelSize"], sequence.shape[1], -1)
    return np.column_stack(
        [
            sum(np.correlate(sequence[:, c], taps[:, c, f], "same") for c in range(taps.shape[1]))
            for f in range(taps.shape[2])
        ]
    )


def logit(layers, activation, x):
    for index, layer in enumerate(layers):
        is_convolution = index < len(SHAPE["filters"])
        x = convolve(x, layer["kernel"]) if is_convolution else x.ravel() @ layer["kernel"]
        x = x + layer["bias"]
        if index < len(layers) - 1:
            x = ACTIVATIONS[activation](x)
    return x[0]


def central_differences(values, loss):
    slopes = np.zeros_like(values)
    for at in np.ndindex(values.shape):
        values[at] += STEP
        above = loss()
        values[at] -= 2 * STEP
        slopes[at] = (above - loss()) / (2 * STEP)
        values[at] += STEP
    return slopes


def network(activation):
    layers = [
        {"kernel": rng.normal(0, 0.6, size).round(2), "bias": rng.normal(0, 0.3, size[1]).round(2)}
        for size in LAYER_SIZES
    ]
    inputs = rng.normal(size=(3, SHAPE["length"], SHAPE["channels"])).round(2)
    targets = np.array([1, 0, 1])

    def logits():
        return np.array([logit(layers, activation, x) for x in inputs])

    def loss():
        return np.mean(np.logaddexp(0, logits()) - targets * logits())

    gradients = [{name: central_differences(v, loss) for name, v in layer.items()} for layer in layers]
    shape = {**SHAPE, "activation": activation}
    return dict(shape=shape, weights=layers, inputs=list(inputs), targets=targets, logits=logits(), gradients=gradients)


def statistics():
    labels = rng.integers(0, 2, 60)
    scores = (labels + rng.normal(size=60)).round(1)  # Rounded, so that there are ties.
    weights = rng.uniform(0.1, 3, 60).round(2)
    false_alarms, recall, _ = roc_curve(labels, scores, sample_weight=weights, drop_intermediate=False)
    wilson = [
        [hits, count, *binomtest(hits, count).proportion_ci(method="wilson")]
        for hits, count in [(0, 7), (3, 40), (12, 12)]
    ]
    area = roc_auc_score(labels, scores, sample_weight=weights)
    return dict(labels=labels, scores=scores, weights=weights, auc=area, falseAlarms=false_alarms, recall=recall, wilson=wilson)


references = {
    "src/ml/training/cnn": network("elu"),
    "src/lab/statistics/statistics": statistics(),
    "src/ml/training/relu": network("relu"),
}
for path, values in references.items():
    text = json.dumps(values, default=lambda array: array.ravel().round(8).tolist())
    Path(f"{path}.reference.json").write_text(text + "\n")
