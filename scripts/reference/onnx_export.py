"""Exports the four architectures for onnxruntime-web. Weights do not affect speed, so they are random."""

import sys
from pathlib import Path

import timm
import torch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "networks"))
from distill_googlenet import GoogLeNet  # noqa: E402

NAMES = {"googlenet": None, "mobilenet": "mobilenetv2_100", "resnet": "resnet18", "densenet": "densenet121"}

for network, name in NAMES.items():
    model = timm.create_model(name, num_classes=0) if name else GoogLeNet()
    target = Path(sys.argv[1]) / f"{network}.onnx"
    torch.onnx.export(model.eval(), torch.zeros(1, 3, 224, 224), target, input_names=["x"], dynamo=False)
