"""Writes scikit-learn's and NumPy's scores for the classifiers' tests."""

import json
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

OUTPUT = Path(__file__).resolve().parents[2] / "src/ml/classifiers/scores.reference.json"
TRAINING, CLASSES, WIDTH, UNITS = 60, 4, 6, 12

x, y = make_classification(70, WIDTH, n_informative=4, n_classes=CLASSES, random_state=1)
x = (x * np.arange(2, 2 + WIDTH) + 5).round(2)
labels, one_hot = y[:TRAINING], np.eye(CLASSES)[y[:TRAINING]]
scaler = StandardScaler().fit(x[:TRAINING])
train, test = scaler.transform(x[:TRAINING]), scaler.transform(x[TRAINING:])

draws = np.random.default_rng(1).random(UNITS * (WIDTH + 1)).round(4)
weights = (2 * draws[:-UNITS] - 1).reshape(UNITS, WIDTH) * np.sqrt(3 / WIDTH)
hidden, hidden_test = (np.tanh(rows @ weights.T + 2 * draws[-UNITS:] - 1) for rows in (train, test))
output = np.linalg.solve(hidden.T @ hidden + 0.5 * np.eye(UNITS), hidden.T @ one_hot)

sets = normalize(x > np.median(x, axis=0))
ridge = KernelRidge(alpha=0.2, kernel="poly", degree=3, gamma=1, coef0=0)
knn = KNeighborsClassifier(5, weights="distance")
svm = OneVsRestClassifier(SVC(C=3, gamma=1 / WIDTH, tol=1e-6))
head = LogisticRegression(C=1 / (0.1 * WIDTH), tol=1e-10, max_iter=1000)
scores = {
    "knn": knn.fit(train, labels).predict_proba(test),
    "svm": svm.fit(train, labels).decision_function(test),
    "setRidge": ridge.fit(sets[:TRAINING], one_hot).predict(sets[TRAINING:]),
    "elm": hidden_test @ output,
    "softmaxHead": head.fit(train, labels).decision_function(test),
}
values = {"rows": x, "labels": labels, "draws": draws, "sets": 1 * (sets > 0), **scores}
OUTPUT.write_text(json.dumps({name: v.round(6).tolist() for name, v in values.items()}) + "\n")
