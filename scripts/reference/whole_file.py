"""Prints the EMBER2024 authors' vector and LightGBM's score for each file on standard input.

A file is one line of base64, so that a sample need never be written out.
Usage: whole_file.py FEATURES_PY MODEL, where FEATURES_PY is src/thrember/features.py of
github.com/FutureComputing4AI/EMBER2024. Needs pefile 2024.8.26, signify 0.7.1 and scikit-learn.
"""

import base64
import contextlib
import importlib.util
import json
import sys
import time

import lightgbm

# Loaded by its path, since the package also imports what its training and downloads need.
spec = importlib.util.spec_from_file_location("features", sys.argv[1])
features = importlib.util.module_from_spec(spec)
spec.loader.exec_module(features)
extractor = features.PEFeatureExtractor()
model = lightgbm.Booster(model_file=sys.argv[2])

for line in sys.stdin:
    content = base64.b64decode(line)
    start = time.process_time()
    try:
        # The extractor prints the warnings that it does not know.
        with contextlib.redirect_stdout(None):
            vector = extractor.feature_vector(content)
    except Exception as error:
        print(json.dumps({"error": repr(error)}), flush=True)
        continue
    result = {"milliseconds": 1000 * (time.process_time() - start), "vector": vector.tolist()}
    result["score"] = model.predict([vector], num_threads=1)[0]
    print(json.dumps(result, separators=(",", ":")), flush=True)
