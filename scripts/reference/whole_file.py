"""Prints the EMBER2024 authors' vector and LightGBM's score for each file named on standard input.

Usage: whole_file.py FEATURES_PY [MODEL], where FEATURES_PY is src/thrember/features.py of
github.com/FutureComputing4AI/EMBER2024. Needs pefile 2024.8.26, signify 0.7.1 and scikit-learn.
"""

import contextlib
import importlib.util
import json
import pathlib
import sys
import time

import lightgbm

# Loaded by its path, since the package also imports what its training and downloads need.
spec = importlib.util.spec_from_file_location("features", sys.argv[1])
features = importlib.util.module_from_spec(spec)
spec.loader.exec_module(features)
extractor = features.PEFeatureExtractor()
model = lightgbm.Booster(model_file=sys.argv[2]) if len(sys.argv) > 2 else None

for line in sys.stdin:
    content = pathlib.Path(line.strip()).read_bytes()
    start = time.process_time()
    try:
        # The extractor prints the warnings that it does not know.
        with contextlib.redirect_stdout(None):
            vector = extractor.feature_vector(content)
    except Exception as error:
        print(json.dumps({"error": repr(error)}), flush=True)
        continue
    result = {"milliseconds": 1000 * (time.process_time() - start), "vector": vector.tolist()}
    if model:
        result["score"] = model.predict([vector], num_threads=1)[0]
    print(json.dumps(result, separators=(",", ":")), flush=True)
