"""Pretrains GoogLeNet (Inception v1 with batch norm) by distillation. See docs/models.md.

Through 1 x 1 adapters, stages 3b, 4e and 5b learn to give what the last three stages of
ImageNet's ResNet-18 give on crops of byte images. No label and no malware is used.
"""

from pathlib import Path

import numpy as np
import timm
import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from torch import nn

CACHE = Path(__file__).resolve().parents[2] / ".cache" / "networks"
SEED, STEPS, BATCH, SIDE, CROP, LEARNING_RATE = 1, 4000, 16, 224, 128, 0.002
MEAN = torch.tensor([0.485, 0.456, 0.406]).view(1, 3, 1, 1)
DEVIATION = torch.tensor([0.229, 0.224, 0.225]).view(1, 3, 1, 1)

# Szegedy et al. 2015, table 1: 1x1, 3x3 reduce, 3x3, 5x5 reduce, 5x5, pool projection.
STAGES = [
    [(64, 96, 128, 16, 32, 32), (128, 128, 192, 32, 96, 64)],
    [(192, 96, 208, 16, 48, 64), (160, 112, 224, 24, 64, 64), (128, 128, 256, 24, 64, 64),
     (112, 144, 288, 32, 64, 64), (256, 160, 320, 32, 128, 128)],
    [(256, 160, 320, 32, 128, 128), (384, 192, 384, 48, 128, 128)],
]


def unit(inputs, outputs, size, stride=1):
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Inception(nn.Module):
    def __init__(self, inputs, one, reduce3, three, reduce5, five, pool):
        super().__init__()
        self.one, self.pool = unit(inputs, one, 1), unit(inputs, pool, 1)
        self.reduce3, self.three = unit(inputs, reduce3, 1), unit(reduce3, three, 3)
        self.reduce5, self.five = unit(inputs, reduce5, 1), unit(reduce5, five, 5)
        self.outputs = one + three + five + pool

    def forward(self, x):
        wide = [self.three(self.reduce3(x)), self.five(self.reduce5(x))]
        return torch.cat([self.one(x), *wide, self.pool(F.max_pool2d(x, 3, 1, 1))], 1)


class GoogLeNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv1, self.conv2, self.conv3 = unit(3, 64, 7, 2), unit(64, 64, 1), unit(64, 192, 3)
        self.stages, channels = nn.ModuleList(), 192
        for blocks in STAGES:
            self.stages.append(nn.Sequential())
            for widths in blocks:
                self.stages[-1].append(Inception(channels, *widths))
                channels = self.stages[-1][-1].outputs

    def forward(self, x):
        x = self.conv3(self.conv2(F.max_pool2d(self.conv1(x), 3, 2, 1)))
        return [x := stage(F.max_pool2d(x, 3, 2, 1)) for stage in self.stages]


def as_input(grey):
    """From a batch of grey pictures, 0 to 255."""
    x = (torch.as_tensor(grey).float()[:, None] / 255 - MEAN) / DEVIATION
    return x.contiguous(memory_format=torch.channels_last)


def centred(maps):
    maps = maps.float()
    return maps - maps.mean((0, 2, 3), keepdim=True)


def main():
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    random = np.random.default_rng(SEED)
    pictures = np.fromfile(CACHE / "pictures.bin", np.uint8).reshape(-1, SIDE, SIDE)

    teacher = timm.create_model("resnet18", features_only=True, out_indices=(2, 3, 4)).eval()
    published = load_file(CACHE / "resnet18.a1_in1k" / "model.safetensors")
    teacher.load_state_dict({k: v for k, v in published.items() if not k.startswith("fc.")})
    student = GoogLeNet()
    adapters = nn.ModuleList(
        nn.Conv2d(stage[-1].outputs, channels, 1)
        for stage, channels in zip(student.stages, teacher.feature_info.channels())
    )
    for module in (teacher, student, adapters):
        module.to(memory_format=torch.channels_last)
    learned = [*student.parameters(), *adapters.parameters()]
    optimizer = torch.optim.AdamW(learned, LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, STEPS, pct_start=0.05)

    for step in range(STEPS):
        places = random.integers(0, [len(pictures), SIDE - CROP + 1, SIDE - CROP + 1], (BATCH, 3))
        crops = as_input(np.stack([pictures[i, y : y + CROP, x : x + CROP] for i, y, x in places]))
        with torch.autocast("cpu", torch.bfloat16):
            with torch.no_grad():
                targets = teacher(crops)
            outputs = [adapt(maps) for adapt, maps in zip(adapters, student(crops))]
        cosines = torch.stack(
            [F.cosine_similarity(centred(a), centred(b)).mean() for a, b in zip(outputs, targets)]
        )
        optimizer.zero_grad()
        (1 - cosines).sum().backward()
        optimizer.step()
        schedule.step()
        if step % 100 == 0 or step == STEPS - 1:
            print(step, cosines.detach().numpy().round(3), flush=True)

    recipe = {"pictures": len(pictures), "steps": STEPS, "batch": BATCH, "crop": CROP, "seed": SEED}
    weights = {name: value.contiguous() for name, value in student.state_dict().items()}
    save_file(weights, CACHE / "googlenet.safetensors", {k: str(v) for k, v in recipe.items()})


if __name__ == "__main__":
    main()
