"""Writes reference values for the header experiment's tree, SVM and LSTM, from scikit-learn and NumPy.

Run from the project's root: python scripts/reference/tabular.py
"""

import json
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.datasets import make_classification
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

TRAINING, WIDTH, COST = 80, 4, 3
rng = np.random.default_rng(1)

x, y = make_classification(120, WIDTH, n_informative=3, n_redundant=0, flip_y=0.15, random_state=1)
x = x.round(2)
copies = rng.integers(1, 5, TRAINING)
labels = y[:TRAINING]


def tree():
    """Columns tie in small nodes, where the choice is arbitrary. One column alone has no such ties."""
    fit = lambda columns: DecisionTreeClassifier(criterion="entropy", random_state=0).fit(columns[:TRAINING], labels, copies)
    whole = fit(x).tree_
    top = [0, whole.children_left[0], whole.children_right[0]]
    return dict(columns=whole.feature[top], thresholds=whole.threshold[top], byFirstColumn=fit(x[:, :1]).predict(x[:, :1] + 0.001))


def svm():
    """LIBSVM, with each row weighted by its copies."""
    return SVC(C=COST, gamma=1 / WIDTH, tol=1e-8).fit(x[:TRAINING], labels, copies).decision_function(x)


def lstm():
    """An LSTM of 2 units over 4 positions of 3 channels, then one logit from all its outputs."""
    kernel, bias, head = (rng.normal(0, 0.7, size).round(2) for size in [(5, 8), 8, 8])
    inputs = rng.normal(size=(3, 4, 3)).round(2)
    output = cell = np.zeros((3, 2))
    outputs = []
    for position in range(4):
        i, f, c, o = np.split(np.hstack([inputs[:, position], output]) @ kernel + bias, 4, axis=1)
        cell = expit(f + 1) * cell + expit(i) * np.tanh(c)
        output = expit(o) * np.tanh(cell)
        outputs.append(output)
    return dict(kernel=kernel.ravel(), bias=bias, head=head, inputs=inputs.reshape(3, -1), logits=np.hstack(outputs) @ head)


learners = dict(rows=x, labels=labels, copies=copies, tree=tree(), cost=COST, margins=svm())
for path, values in [("src/ml/tabular/learners", learners), ("src/ml/training/lstm", lstm())]:
    text = json.dumps(values, default=lambda array: array.round(6).tolist())
    Path(f"{path}.reference.json").write_text(text + "\n")
