"""Norms, activations and RoPE on [tokens, width]."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

from measure.suite import Bench, Shape, Suite
from measure.timing import Work, repeated

TOKENS = (1, 16, 128, 512, 2048, 8192)
WIDTHS = (1280, 3072, 8192)
HEAD_DIM, EPSILON = 128, 1e-6
CALLS_PER_RUN = 20  # the format holds a kernel's own time, so the graph launch is spread thin


def rms_norm(x: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    return functional.rms_norm(x, weight.shape, weight, EPSILON)


def add_rms_norm(x: torch.Tensor, residual: torch.Tensor, weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    total = x + residual
    return rms_norm(total, weight), total


def swiglu(gate_up: torch.Tensor) -> torch.Tensor:
    gate, up = gate_up.chunk(2, -1)
    return functional.silu(gate) * up


def rope(x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor) -> torch.Tensor:
    """`x` holds the heads of Q and K together."""
    low, high = x.chunk(2, -1)
    return x * cos + torch.cat([-high, low], -1) * sin


def ada_layer_norm(x: torch.Tensor, modulation: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    shift, scale, gate = modulation.chunk(3, -1)
    return functional.layer_norm(x, x.shape[-1:], eps=EPSILON) * (1 + scale) + shift, gate


def add(x: torch.Tensor, residual: torch.Tensor) -> torch.Tensor:
    return x + residual


# Each operator, and the sizes of its inputs for (tokens, width).
OPERATORS: dict[str, tuple[Callable[..., Any], Callable[[int, int], list[tuple[int, ...]]]]] = {
    "add": (add, lambda t, w: [(t, w), (t, w)]),
    "rms_norm": (rms_norm, lambda t, w: [(t, w), (w,)]),
    "add_rms_norm": (add_rms_norm, lambda t, w: [(t, w), (t, w), (w,)]),
    "swiglu": (swiglu, lambda t, w: [(t, 2 * w)]),
    "rope": (rope, lambda t, w: [(t, w // HEAD_DIM, HEAD_DIM), (t, 1, HEAD_DIM), (t, 1, HEAD_DIM)]),
    "ada_layer_norm": (ada_layer_norm, lambda t, w: [(t, w), (1, 3 * w)]),
}


def shapes(bench: Bench) -> list[Shape]:
    sizes = [(16, 256)] if bench.quick else [(tokens, width) for width in WIDTHS for tokens in TOKENS]
    return [(op, *size) for op in OPERATORS for size in sizes]


def work(bench: Bench, op: str, tokens: int, width: int) -> Work:
    function, sizes = OPERATORS[op]
    fused, inputs = bench.fuse(function), [bench.random(*size) for size in sizes(tokens, width)]
    return repeated(lambda: fused(*inputs), CALLS_PER_RUN)


SUITE = Suite(
    "elementwise",
    "each operator as torch.compile fuses it (with --no-compile, as several unfused kernels)",
    ("op", "tokens", "width"),
    shapes,
    work,
)
