"""Prints tests/golden/qwen3_vl_tokens.csv: the grids that Qwen3-VL's processors give for blank images and videos."""

import csv
import math
import sys
from typing import NamedTuple

import torch
import transformers

MODEL = "Qwen--Qwen3-VL-8B-Instruct"
# From that model's preprocessor_config.json and video_preprocessor_config.json.
PATCHING = {"patch_size": 16, "temporal_patch_size": 2, "merge_size": 2}
IMAGE_PIXEL_LIMITS = (65_536, 16_777_216)
VIDEO_PIXEL_LIMITS = (4096, 25_165_824)


class Case(NamedTuple):
    width: int
    height: int
    frames: int | None = None
    min_pixels: int | None = None
    max_pixels: int | None = None


COMMON = ((448, 448), (512, 512), (640, 480), (1000, 333), (1024, 1024), (1280, 720), (1920, 1080), (1080, 1920))
LARGE = ((2560, 1440), (3840, 2160), (4096, 4096), (4111, 4111), (4113, 4113), (7680, 4320), (12000, 3000))
SMALL = ((1, 1), (2, 3), (15, 15), (16, 16), (31, 300), (224, 224), (239, 239), (256, 256))
NARROW = ((6400, 32), (6401, 32), (200, 1), (201, 1), (4000, 20), (15, 1500))
ROUNDING_TIES = ((272, 304), (336, 368), (400, 432), (1040, 1072))
CLIPS = ((448, 448, 1), (448, 448, 2), (448, 448, 3), (448, 448, 5), (640, 360, 16), (20, 20, 4), (20, 50, 2))
LONG_CLIPS = ((1280, 720, 32), (1920, 1080, 8), (1920, 1080, 13), (1920, 1080, 15), (3840, 2160, 4), (320, 240, 768))
CASES = (
    *(Case(*size) for size in COMMON + LARGE + SMALL + NARROW + ROUNDING_TIES),
    Case(224, 224, None, 262_144, 1_310_720),
    Case(1920, 1080, None, 262_144, 1_310_720),
    Case(1920, 1080, None, None, 602_112),
    Case(640, 480, None, 1_003_520, None),
    Case(5000, 30, None, 4096, 50_176),
    *(Case(*clip) for clip in CLIPS + LONG_CLIPS),
    Case(464, 496, 6),
    Case(6401, 32, 2),
    Case(1920, 1080, 16, 100_352, 602_112),
    Case(160, 120, 7, 262_144, 602_112),
    Case(1280, 720, 9, None, 8_000_000),
)


def grid_of(case: Case) -> list[int]:
    """Frame pairs, rows and columns of patches; all zero where the processor refuses the input."""
    low, high = IMAGE_PIXEL_LIMITS if case.frames is None else VIDEO_PIXEL_LIMITS
    size = {"shortest_edge": case.min_pixels or low, "longest_edge": case.max_pixels or high}
    settings = {"size": size, "do_rescale": False, "do_normalize": False, **PATCHING}
    layout = {"return_tensors": "pt", "input_data_format": "channels_first"}
    pixels = torch.zeros(case.frames or 1, 3, case.height, case.width, dtype=torch.uint8)
    try:
        if case.frames is None:
            grid = transformers.Qwen2VLImageProcessor(**settings)(images=[pixels[0]], **layout)["image_grid_thw"]
        else:
            processor = transformers.Qwen3VLVideoProcessor(do_sample_frames=False, **settings)
            grid = processor(videos=[pixels], cap_pixels_per_frame=False, **layout)["video_grid_thw"]
    except ValueError as error:
        if "aspect ratio" not in str(error) and "temporal_factor" not in str(error):
            raise
        return [0, 0, 0]
    return list(grid[0].tolist())


def main() -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["model", *Case._fields, "grid_t", "grid_h", "grid_w", "tokens"])
    for case in CASES:
        grid = grid_of(case)
        table.writerow([MODEL, *case, *grid, math.prod(grid) // PATCHING["merge_size"] ** 2])


if __name__ == "__main__":
    main()
