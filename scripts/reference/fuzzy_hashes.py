"""Reference TLSH and ssdeep values from py-tlsh and ppdeep.

With no argument, it writes the unit tests' values. With `-`, it prints a line of JSON for each path
on its standard input.
"""
import json
import pathlib
import sys

import ppdeep
import tlsh

SIZES = [1, 8, 49, 50, 192, 193, 656, 657, 3199, 3200, 6144, 12289, 70001, 300000]


def noise(size):
    """src/features/fuzzy/fuzzy.test.ts makes the same."""
    state, out = 1, bytearray()
    for _ in range(size):
        state = (state * 1664525 + 1013904223) % 2**32
        out.append(state >> 24)
    return bytes(out)


KINDS = {
    "noise": noise,
    "zeros": bytes,
    "noise, then zeros": lambda size: noise(size - size // 8) + bytes(size // 8),
    "zeros, then noise": lambda size: bytes(size - size // 64) + noise(size // 64),
    "repeated": lambda size: (noise(97) * size)[:size],
}


def hashes(data):
    digest = tlsh.hash(data)
    return {"tlsh": digest if digest.startswith("T1") else None, "ssdeep": ppdeep.hash(data)}


if sys.argv[1:] == ["-"]:
    for line in sys.stdin:
        print(json.dumps(hashes(pathlib.Path(line.strip()).read_bytes())))
else:
    cases = [{"kind": kind, "size": size, **hashes(make(size))} for kind, make in KINDS.items() for size in SIZES]
    digests = [case["tlsh"] for case in cases if case["tlsh"]]
    distances = [tlsh.diff(a, b) for a, b in zip(digests, digests[1:])]
    whole = noise(100000)
    edited = [whole[:size].replace(bytes([byte, 7]), b"") for size in (300, 5000, 45000, 52000, 100000) for byte in (1, 2)]
    pieces = [ppdeep.hash(data) for data in edited + [whole[:300] * 2, whole[:20000] + whole[:97] * 200]]
    pieces += [case["ssdeep"] for case in cases if case["size"] in (657, 6144)]
    scores = {"digests": pieces, "scores": [ppdeep.compare(a, b) for a in pieces for b in pieces]}
    target = pathlib.Path(__file__).parents[2] / "src/features/fuzzy/fuzzy.reference.json"
    target.write_text(json.dumps({"cases": cases, "distances": distances, "ssdeep": scores}) + "\n")
