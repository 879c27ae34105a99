#!/usr/bin/env python3
"""Draws captions in fonts that the network has not learnt from, with a labels.tsv, for the tests in src/vision/number."""

import argparse
import random
from pathlib import Path

import fonts
import lines

# The digits' height in pixels. A phone's are 30 to 40, and those in a window 450 wide are 11.
HEIGHTS = {"tiny": (7, 9), "small": (9, 12), "usual": (12, 30)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--count", type=int, default=10_000, help="for each size")
parser.add_argument("--sizes", nargs="+", choices=HEIGHTS, default=HEIGHTS)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

luck, rows = random.Random(f"samples {args.seed}"), []
args.folder.mkdir(parents=True, exist_ok=True)
for size in args.sizes:
    for index in range(args.count):
        face, height = luck.choice(luck.choice(fonts.faces(fonts.UNSEEN_FAMILIES))), luck.uniform(*HEIGHTS[size])
        # No reward begins with 0.
        while (line := lines.draw(luck, face, height, 2)).label().startswith("_0"):
            pass
        file = f"{size}-{index}-{Path(face).stem}.png"
        lines.captured(luck, line, has_pointer=False).image.save(args.folder / file)
        rows.append(f"{file}\t{line.label().strip('_') or '-'}\n")
(args.folder / "labels.tsv").write_text("".join(rows))
