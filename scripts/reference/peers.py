"""Times the Python peers of `npm run bench`. Files are read beforehand; prints milliseconds."""

import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image

from pefile_dump import read_tables


def tables(data):
    read_tables(data=data)


def pictures(data):
    """The byte image, the histogram hash and the entropy profile of a file of whole kilobytes."""
    rows = np.frombuffer(data, np.uint8).reshape(-1, 1024)
    Image.fromarray(rows).resize((224, 224), Image.Resampling.BOX)
    # One bincount for 256 blocks at a time, which keeps the indexes in 16 bits and in the cache.
    shifts = np.arange(256, dtype=np.uint16)[:, None] << 8
    counts = np.empty((len(rows), 256), np.float32)
    for at in range(0, len(rows), 256):
        some = rows[at : at + 256]
        indexes = (some + shifts[: len(some)]).ravel()
        counts[at : at + 256] = np.bincount(indexes, minlength=len(some) * 256).reshape(-1, 256)
    (np.asarray(Image.fromarray(counts).resize((256, 256), Image.Resampling.BOX)) / 1024) ** 0.4
    windows = np.add.reduceat(counts, np.arange(0, len(rows), -(-len(rows) // 256)))
    shares = windows / windows.sum(axis=1, keepdims=True)
    (shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=1)


work = {"tables": tables, "pictures": pictures}[sys.argv[1]]
for line in sys.stdin:
    content = Path(line.rstrip("\n")).read_bytes()
    start = time.perf_counter()
    work(content)
    print((time.perf_counter() - start) * 1000)
