"""Prints capa's own JSON result for one program, with the processor time that it took.

Usage: capa_run.py RULES FILE. Needs flare-capa. No library signatures are used.
"""

import json
import resource
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory() as no_signatures:
    command = [sys.executable, "-m", "capa.main", "-qj", "-r", sys.argv[1], "-s", no_signatures, sys.argv[2]]
    output = subprocess.run(command, stdout=subprocess.PIPE).stdout
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps({"seconds": usage.ru_utime + usage.ru_stime, "result": json.loads(output or "null")}))
