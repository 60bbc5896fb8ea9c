"""Writes reference values for src/features, from whole arrays in NumPy instead of a stream."""

import hashlib
import json
import pathlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

KB = 1024
WIDTHS = [(10, 32), (30, 64), (60, 128), (100, 256), (200, 384), (500, 512), (1000, 768)]
SIZES = [1, 31, 1023, 1024, 1025, 7168, 65535, 65537, 256 * KB, 4096 * KB + 1, 5_000_003]
SIZES += [limit * KB + step for limit, _ in WIDTHS for step in (-1, 0)]
SAMPLE_STRIDE = 1499


def sample_bytes(size):
    """Noise, stripes, zeros and a ramp in turn; src/testing/sample-bytes.ts makes the same."""
    i = np.arange(size, dtype=np.uint64)
    noise = (((i * 2654435761) % 2**32) ** 2 % 2**32) >> 24
    textures = [noise, (i // 16 % 2) * 200 + 9, i * 0, i // 3 % 256]
    return np.choose((i * 7 // size % 4).astype(int), textures).astype(np.uint8)


def area_weights(old, new):
    edges = np.arange(new + 1) * old / new
    cells = np.arange(old)
    overlap = np.minimum(edges[1:, None], cells + 1) - np.maximum(edges[:-1, None], cells)
    return np.clip(overlap, 0, None) * new / old


def resize(grid, side):
    return area_weights(grid.shape[0], side) @ grid @ area_weights(grid.shape[1], side).T


def byte_image(data):
    width = next((width for limit, width in WIDTHS if len(data) < limit * KB), 1024)
    grid = np.pad(data, (0, -len(data) % width)).reshape(-1, width)
    return resize(grid.astype(float), 224).astype(np.float32).astype(float)


def shares(block):
    return np.bincount(block, minlength=256) / len(block)


def blocks(data, length):
    return [data[at : at + length] for at in range(0, len(data), length)]


def entropy(block):
    p = shares(block)
    return float(-(p[p > 0] * np.log2(p[p > 0])).sum()) + 0.0


def coarseness(image):
    sizes = np.array([2, 4, 8, 16, 32])
    inner = np.arange(32, 193)
    differences = []
    for size in sizes:
        means = sliding_window_view(image, (size, size)).mean(axis=(2, 3))
        at = lambda dy, dx: means[np.ix_(inner + dy, inner + dx)]
        half = size // 2
        horizontal = abs(at(-half, 0) - at(-half, -size))
        differences.append(np.maximum(horizontal, abs(at(0, -half) - at(-size, -half))))
    near_best = np.array(differences) >= np.max(differences, axis=0) - 1e-3
    return float((near_best * sizes[:, None, None]).max(axis=0).mean())


def contrast(image):
    sigma = image.std()
    return 0.0 if sigma < 1e-3 else sigma / (((image - image.mean()) ** 4).mean() / sigma**4) ** 0.25


def directionality(image):
    windows = sliding_window_view(image, (3, 3))
    dh = (windows[..., :, 2] - windows[..., :, 0]).sum(axis=-1)
    dv = (windows[..., 0, :] - windows[..., 2, :]).sum(axis=-1)
    edges = (abs(dh) + abs(dv)) / 2 >= 12
    if not edges.any():
        return 0.0
    theta = (np.arctan2(dv, dh)[edges] + np.pi / 2) % np.pi
    hist = np.bincount(np.floor(theta * 16 / np.pi + 0.5).astype(int) % 16, minlength=16)
    hist = np.roll(hist, -hist.argmax()) / hist.sum()
    seconds = [
        k
        for k in range(2, 15)
        if hist[k] > 0.2 * hist[0] and max(hist[1:k].min(), hist[k + 1 :].min()) < 0.5 * hist[k]
    ]
    peaks = [0] + ([max(seconds, key=lambda k: hist[k])] if seconds else [])
    around = np.minimum(np.arange(16), 16 - np.arange(16)) ** 2
    squares = np.min([np.roll(around, peak) for peak in peaks], axis=0)
    return max(0.0, 1 - len(peaks) * (hist * squares).sum() / around.mean())


def summary(picture):
    samples = picture.ravel()[::SAMPLE_STRIDE]
    return {"mean": picture.mean(), "samples": samples.round(3).tolist()}


def describe(size):
    data = sample_bytes(size)
    image = byte_image(data)
    histograms = np.array([shares(block) for block in blocks(data, 1024)])
    profile = [entropy(block) for block in blocks(data, max(1024, -(-size // 256)))]
    return {
        "size": size,
        "digests": {name: hashlib.new(name, data).hexdigest() for name in ("md5", "sha1", "sha256")},
        "pictures": {
            "byteImage": summary(image),
            "headImage": summary(np.pad(data[:65536], (0, max(0, 65536 - size))).astype(float)),
            "histogramHash": summary(255 * resize(histograms, 256) ** 0.4),
        },
        "texture": {f.__name__: f(image) for f in (coarseness, contrast, directionality)},
        "entropy": {"overall": entropy(data), "windows": len(profile), "sum": sum(profile)},
    }


target = pathlib.Path(__file__).parents[2] / "src/features/features.reference.json"
cases = ",\n".join(json.dumps(describe(size)) for size in sorted(SIZES))
target.write_text(f'{{"sampleStride": {SAMPLE_STRIDE}, "cases": [\n{cases}\n]}}\n')
