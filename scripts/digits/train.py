#!/usr/bin/env python3
"""Writes assets/digits.bin, the weights of the network that reads the number on the Claim button.

Needs torch, numpy, pillow and fonttools from PyPI, and the fonts that fonts.py lists. The layers and the scaling of a
line have to match src/vision/number/network.rs and line.rs.
"""

import math
import random
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import nn

import fonts
import lines

OUT = Path(__file__).resolve().parents[2] / "assets" / "digits.bin"
# The first is CTC's blank, which parts two symbols.
SYMBOLS = " " + lines.WORDS + lines.HIDDEN + ".e0123456789"
ROWS, INKED_ROWS, COLUMNS = 21, 13, 152
FAINT_INK, STRAY_SHARE = 0.25, 0.02
# Channels out, the kernel's rows and columns, and the stride's.
LAYERS = ((20, (5, 5), (2, 2)), (32, (3, 3), (2, 1)), (56, (4, 3), (1, 1)), (48, (1, 7), (1, 1)), (48, (1, 7), (1, 1)))
# The network sees so many columns to each side, and says nothing of those at a line's ends.
REACH = 18
FIXED_POINT = 2048
LINES, EPOCHS, BATCH = 320_000, 7, 64


def scaled(luck: random.Random, line: lines.Line) -> tuple[np.ndarray, float]:
    """The ink, scaled so that nearly all of it lies in INKED_ROWS rows, give or take a little. Also that scale."""
    greys = np.asarray(line.image, np.float32)
    ink = greys - np.median(greys)
    ink = (ink / ink.flat[np.abs(ink).argmax()]).clip(0, 1)
    shares = np.cumsum([0, *(ink - FAINT_INK).clip(0).sum(1)])
    top, bottom = np.interp(np.array([STRAY_SHARE, 1 - STRAY_SHARE]) * shares[-1], shares, np.arange(len(shares)))
    scale = INKED_ROWS / (bottom - top) * luck.uniform(0.87, 1.13)
    first = (top + bottom) / 2 - (ROWS / 2 + luck.uniform(-1, 1)) / scale
    padded = Image.fromarray(np.pad((ink * 255).astype(np.uint8), ((len(ink), len(ink)), (0, 0))))
    box = (0, len(ink) + first, padded.width, len(ink) + first + ROWS / scale)
    return np.asarray(padded.resize((round(padded.width * scale), ROWS), Image.BILINEAR, box)), scale


def example(seed: int) -> tuple[np.ndarray, str]:
    """A window on a line that holds its whole number."""
    luck = random.Random(seed)
    while True:
        families = fonts.PHONE_FAMILIES if luck.random() < 0.45 else fonts.OTHER_FAMILIES
        face, height = luck.choice(luck.choice(fonts.faces(families))), 6.5 * 3.5 ** luck.random()
        line = lines.captured(luck, lines.draw(luck, face, height, 2), has_pointer=luck.random() < 0.05)
        ink, scale = scaled(luck, line)
        columns = [column * scale for column, _ in line.symbols] or [ink.shape[1] * luck.uniform(0.2, 0.8)]
        least, most = math.ceil(columns[-1] + REACH + 12 - COLUMNS), math.floor(columns[0] - REACH - 12)
        if least <= most:
            left = luck.randint(least, most) + COLUMNS
            return np.pad(ink, ((0, 0), (COLUMNS, COLUMNS)))[:, left : left + COLUMNS].copy(), line.label()


def network() -> nn.Sequential:
    layers, channels = [], 1
    for out, kernel, stride in LAYERS:
        layers += [nn.Conv2d(channels, out, kernel, stride, bias=False), nn.BatchNorm2d(out), nn.ReLU()]
        channels = out
    return nn.Sequential(*layers, nn.Conv2d(channels, len(SYMBOLS), 1)).to(memory_format=torch.channels_last)


def train(model: nn.Sequential, pictures: torch.Tensor, labels: list[torch.Tensor]) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, EPOCHS * math.ceil(LINES / BATCH), pct_start=0.08)
    for epoch in range(EPOCHS):
        total = 0.0
        for batch in torch.randperm(LINES).split(BATCH):
            ink = (pictures[batch, None] / 255) ** torch.empty(len(batch), 1, 1, 1).uniform_(0.75, 1.3)
            chances = model(ink[..., random.randrange(2) :]).squeeze(2).permute(2, 0, 1).log_softmax(2)
            targets = [labels[index] for index in batch]
            lengths = [len(chances)] * len(batch), [len(target) for target in targets]
            loss = nn.functional.ctc_loss(chances, torch.cat(targets), *lengths, reduction="sum", zero_infinity=True)
            optimiser.zero_grad()
            (loss / len(batch)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 5)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / LINES:.4f}", flush=True)


def export(model: nn.Sequential) -> None:
    """Little-endian 16-bit fixed point. For each layer, its biases, and then its weights by column, row, input and output."""
    model.eval()
    fused = [nn.utils.fuse_conv_bn_eval(model[index], model[index + 1]) for index in range(0, len(model) - 1, 3)]
    parts = [part for layer in (*fused, model[-1]) for part in (layer.bias, layer.weight.permute(3, 2, 1, 0).flatten())]
    values = (torch.cat(parts).detach().numpy() * FIXED_POINT).round()
    assert np.abs(values).max() < 2**15, "a weight is too large for the format"
    OUT.write_bytes(values.astype("<i2").tobytes())


if __name__ == "__main__":
    with Pool() as pool:
        pictures, labels = zip(*pool.imap(example, range(LINES), 1000))
    random.seed(1)
    torch.manual_seed(1)
    targets = [torch.tensor([SYMBOLS.index(symbol) for symbol in label]) for label in labels]
    model = network()
    train(model, torch.from_numpy(np.stack(pictures)), targets)
    export(model)
