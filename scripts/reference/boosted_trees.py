"""Trains tiny LightGBM models on made-up rows, and records their text and their predictions."""

import json
import pathlib

import lightgbm
import numpy as np

random = np.random.default_rng(1)
rows = random.normal(size=(600, 4)).astype(np.float32)
rows[:, 1] = random.choice([0, 1, 2, 5, 31, 32, 40, 70], 600)
rows[random.random(600) < 0.3, 2] = np.nan
rows[random.random(600) < 0.3, 3] = 0
signal = rows[:, 0] + np.isin(rows[:, 1], [1, 32, 70]) * 2 + np.nan_to_num(rows[:, 2], nan=-2)
labels = signal + np.where(rows[:, 3] == 0, 2, -rows[:, 3]) + random.normal(size=600) > 1

cases = {}
for name, extra in {
    "NaN is missing": {},
    "zero is missing": {"zero_as_missing": True},
    "nothing is missing": {"use_missing": False},
    "one leaf": {"min_data_in_leaf": 1000},
}.items():
    options = {"objective": "binary", "num_leaves": 6, "min_data_per_group": 5, "verbose": -1}
    data = lightgbm.Dataset(rows, labels, categorical_feature=[1], params={"feature_pre_filter": False})
    model = lightgbm.train(options | {"learning_rate": 0.5} | extra, data, 4)
    text = model.model_to_string().split("feature_importances")[0]
    probes = list(rows[:20])
    # Each threshold, to the nearest float32, and then values that no row had.
    thresholds = [float(t) for line in text.splitlines() if line.startswith("threshold=") for t in line[10:].split()]
    for value in [t for t in thresholds if abs(t) < 1e30] + [np.nan, 0, 1e-36, -1, 32.5, 1e9]:
        probes += [np.where(np.arange(4) == column, np.float32(value), rows[len(probes)]) for column in range(4)]
    cases[name] = {
        "text": text,
        "rows": [" ".join(str(value) for value in row) for row in probes],
        "probabilities": model.predict(np.array(probes, dtype=np.float32)).round(9).tolist(),
    }

target = pathlib.Path(__file__).parents[2] / "training/whole-file/lightgbm.reference.json"
target.write_text(json.dumps(cases) + "\n")
