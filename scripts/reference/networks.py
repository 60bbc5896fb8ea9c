"""Writes PyTorch's pooled features of each network on the fixed inputs.

Needs torch, timm and the checkpoints in .cache/networks. A network whose checkpoint is not
there keeps the values that it has.
"""

import json
import sys
from pathlib import Path

import numpy as np
import timm
import torch
from safetensors.torch import load_file

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts" / "networks"))
from distill_googlenet import CACHE, GoogLeNet, as_input  # noqa: E402

OUTPUT = ROOT / "scripts" / "networks" / "pooled.reference.json"
NETWORKS = {
    "googlenet": (None, ["stages.0", "stages.1", "stages.2"]),
    "mobilenet": ("mobilenetv2_100.ra_in1k", ["blocks.2", "blocks.4", "bn2"]),
    "resnet": ("resnet18.a1_in1k", ["layer2", "layer3", "layer4"]),
    "densenet": (
        "densenet121.ra_in1k",
        ["features.transition2.norm", "features.transition3.norm", "features.norm5"],
    ),
}


def reference_picture(variant):
    i = np.arange(224 * 224)
    noise = (i + variant) ** 2 * 7919 % 65521
    band = i // 224 // 28 * (variant + 1) + variant
    textures = [noise, i % (4 + band) * 37, 97 + noise % 26, 0 * i, i]
    return (np.choose(band % 5, textures) % 256).reshape(224, 224)


def pooled_features(model, stages):
    pooled = []
    for stage in stages:
        model.get_submodule(stage).register_forward_hook(
            lambda _module, _input, maps: pooled.append(maps.mean((2, 3)))
        )
    with torch.no_grad():
        model.eval()(as_input(np.stack([reference_picture(0), reference_picture(1)])))
    return [[[float(f"{v:.5g}") for v in stage[i]] for stage in pooled] for i in range(2)]


values = json.loads(OUTPUT.read_text()) if OUTPUT.exists() else {}
for network, (name, stages) in NETWORKS.items():
    checkpoint = CACHE / (f"{name}/model.safetensors" if name else "googlenet.safetensors")
    if checkpoint.exists():
        model = timm.create_model(name) if name else GoogLeNet()
        model.load_state_dict(load_file(checkpoint))
        values[network] = pooled_features(model, stages)
OUTPUT.write_text(json.dumps(values, separators=(",", ":")) + "\n")
