"""Native YARA-X's matches, as JSON lines. Needs `pip install yara-x==1.19.0`.

The first line of input lists the rules files, as {name, text}; the answer names those that do not
compile. Each further line is a file, as {path} or {base64}, with its `externals`; the answer lists
the rules that it matches.
"""

import base64
import json
import sys

import yara_x

EXTERNALS = ["filename", "filepath", "extension", "filetype", "owner"]


def answer(value):
    print(json.dumps(value), flush=True)


compiler = yara_x.Compiler()
for name in EXTERNALS:
    compiler.define_global(name, "")
failed = []
for file in json.loads(sys.stdin.readline()):
    compiler.new_namespace(file["name"])
    try:
        compiler.add_source(file["text"])
    except yara_x.CompileError:
        failed.append(file["name"])
scanner = yara_x.Scanner(compiler.build())
answer(failed)

for line in sys.stdin:
    file = json.loads(line)
    for name, value in file["externals"].items():
        scanner.set_global(name, value)
    if "path" in file:
        results = scanner.scan_file(file["path"])
    else:
        results = scanner.scan(base64.b64decode(file["base64"]))
    answer([r.identifier for r in results.matching_rules if r.namespace not in failed])
