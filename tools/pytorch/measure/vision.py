"""Whole vision towers at their real sizes, with random weights."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import torch
import transformers

from measure.suite import Bench, Shape, Suite
from measure.timing import Work

IMAGE_SIZES = ((448, 448), (1024, 1024), (1280, 720), (1920, 1080), (2560, 1440))
IMAGE_COUNTS = (1, 4)


@dataclass(frozen=True)
class Tower:
    """The figures are those of the model's config.json and preprocessor_config.json."""

    model_type: str
    dimensions: dict[str, Any]
    processor: str
    pixel_limits: tuple[int, int]


TOWERS = {
    "Qwen/Qwen2.5-VL-7B-Instruct": Tower(
        "qwen2_5_vl",
        {
            "depth": 32,
            "hidden_size": 1280,
            "num_heads": 16,
            "intermediate_size": 3420,
            "out_hidden_size": 3584,
            "window_size": 112,
            "fullatt_block_indexes": [7, 15, 23, 31],
        },
        "Qwen2VLImageProcessor",
        (3136, 12_845_056),
    ),
    "zai-org/GLM-4.5V": Tower(
        "glm4v_moe",
        {"depth": 24, "hidden_size": 1536, "num_heads": 12, "intermediate_size": 10944, "out_hidden_size": 4096},
        "Glm4vImageProcessor",
        (12_544, 9_633_792),
    ),
}


@lru_cache(maxsize=1)
def build(model: str, device: torch.device) -> torch.nn.Module:
    tower = TOWERS[model]
    config = transformers.AutoConfig.for_model(tower.model_type, vision_config=dict(tower.dimensions))
    with torch.device("meta"):  # only to learn the tower's class
        tower_class = type(transformers.AutoModel.from_config(config).visual)
    with device:
        return tower_class._from_config(config.vision_config, dtype=torch.bfloat16, attn_implementation="sdpa").eval()


def shapes(bench: Bench) -> list[Shape]:
    counts, sizes = ((1,), ((112, 112),)) if bench.quick else (IMAGE_COUNTS, IMAGE_SIZES)
    return [
        ("", "transformers", transformers.__version__, model, bench.hardware, 1, count, *size)
        for model in TOWERS
        for count in counts
        for size in sizes
    ]


def work(
    bench: Bench,
    source_url: str,
    engine: str,
    engine_version: str,
    model: str,
    hardware: str,
    tp: int,
    images: int,
    width: int,
    height: int,
) -> Work:
    low, high = TOWERS[model].pixel_limits
    processor = getattr(transformers, TOWERS[model].processor)(size={"shortest_edge": low, "longest_edge": high})
    noise = torch.randint(256, (3, height, width), dtype=torch.uint8)
    inputs = processor(images=[noise] * images, return_tensors="pt").to(bench.device)
    tower, pixels = build(model, bench.device), inputs["pixel_values"].bfloat16()
    return Work(lambda: tower(pixels, grid_thw=inputs["image_grid_thw"]), capturable=False)


SUITE = Suite(
    "vision_encoder",
    "the towers of transformers, with one attention call per window or image, never in a graph",
    ("source_url", "engine", "engine_version", "model", "hardware", "tp", "images", "image_width", "image_height"),
    shapes,
    work,
    time_column="encoder_ms",
    units_per_s=1e3,
    notes="measure_device.py; random bf16 weights; sdpa; pixels already on the device",
)
