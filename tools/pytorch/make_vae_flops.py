"""Prints tests/golden/vae_flops.json: PyTorch's FLOP counts for the real Qwen-Image VAE, on the meta device."""

import json
from collections.abc import Callable
from typing import Any

import diffusers
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

# From vae/config.json of Qwen/Qwen-Image.
DIMENSIONS = {
    "base_dim": 96,
    "z_dim": 16,
    "dim_mult": [1, 2, 4, 4],
    "num_res_blocks": 2,
    "attn_scales": [],
    "temperal_downsample": [False, True, True],
}
IMAGE_SIZES = ((1024, 1024), (1328, 752))
METHOD = (
    "torch.utils.flop_counter on the meta device; one frame, no tiling, no biases. A 3x3x3 convolution counts all "
    "three time taps, though two meet only padding. Attention is QK^T and PV; its projections are convolutions."
)


def count(run: Callable[[torch.Tensor], Any], channels: int, rows: int, columns: int) -> dict[str, int]:
    with torch.no_grad(), sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        run(torch.empty(1, channels, 1, rows, columns, device="meta"))
    by_operator = dict(counter.get_flop_counts()["Global"])
    flops = {
        "convolution_flops": by_operator.pop(torch.ops.aten.convolution),
        "attention_flops": by_operator.pop(torch.ops.aten.bmm),
    }
    if by_operator:
        raise RuntimeError(f"FLOPs in operators that are neither convolution nor attention: {by_operator}")
    return flops


def report() -> dict[str, Any]:
    with torch.device("meta"):
        vae = diffusers.AutoencoderKLQwenImage(**DIMENSIONS)
    scale = vae.spatial_compression_ratio
    cases = [
        {
            "width": width,
            "height": height,
            "decode": count(vae.decode, vae.config.z_dim, height // scale, width // scale),
            "encode": count(vae.encode, 3, height, width),
        }
        for width, height in IMAGE_SIZES
    ]
    parameters = sum(weight.numel() for weight in vae.parameters())
    return {"schema_version": 1, "method": METHOD, "parameters": parameters, "cases": cases}


if __name__ == "__main__":
    print(json.dumps(report(), indent=2))
