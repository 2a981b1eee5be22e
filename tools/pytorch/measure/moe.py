"""One device's routed experts, from router logits to the weighted sum."""

from collections.abc import Callable

import torch
from torch.nn.functional import grouped_mm

from measure.elementwise import swiglu
from measure.suite import Bench, Shape, Suite
from measure.timing import Work

LAYERS = ((2048, 768, 128, 8), (4096, 1408, 128, 8), (4096, 14336, 8, 2))  # hidden, intermediate, experts, top k
SPLITS = ((1, 1), (2, 1), (4, 1), (1, 4))  # tp, ep
TOKENS = (1, 4, 16, 64, 256, 1024, 4096, 16384)
SKEW_EXPONENT = 1.01


def shapes(bench: Bench) -> list[Shape]:
    if bench.quick:
        return [("bf16", "balanced", 8, 64, 64, 8, 2, 2, 1), ("bf16", "skewed", 32, 64, 32, 8, 2, 1, 2)]
    return [
        ("bf16", routing, tokens, *layer, *split)
        for layer in LAYERS
        for split in SPLITS
        for routing in ("balanced", "skewed")
        for tokens in TOKENS
    ]


def router_logits(routing: str, tokens: int, experts: int, top_k: int, ep: int) -> torch.Tensor:
    """Logits that give the wanted loads, with the busiest rank's experts first."""
    if routing == "balanced":
        turn = torch.arange(tokens * top_k).view(tokens, top_k) % experts
        dealt_across_ranks = turn % ep * (experts // ep) + turn // ep
        return torch.zeros(tokens, experts).scatter(1, dealt_across_ranks, 1.0)
    generator = torch.Generator().manual_seed(0)
    # Popularity has density x^-exponent between 1 and the token count; Gumbel noise makes top-k sample by it.
    power = 1 - SKEW_EXPONENT
    popularity = (1 + (tokens**power - 1) * torch.rand(experts, generator=generator)) ** (1 / power)
    logits = popularity.log() - torch.empty(tokens, experts).exponential_(generator=generator).log()
    rank_loads = torch.bincount(logits.topk(top_k).indices.flatten() // (experts // ep), minlength=ep)
    return logits.roll(-int(rank_loads.argmax()) * (experts // ep), dims=1)


def routed_experts(
    logits: torch.Tensor,
    top_k: int,
    gate_up: torch.Tensor,
    down: torch.Tensor,
    activation: Callable[[torch.Tensor], torch.Tensor],
) -> Callable[[torch.Tensor], torch.Tensor]:
    """The layer of a device that holds the first experts, with weights [experts, out, in]."""
    local_ids = torch.arange(len(down), device=logits.device)
    # Known beforehand because the logits are fixed; reading it in the layer would make the device wait for the host.
    local_rows = int((logits.softmax(-1).topk(top_k).indices < len(down)).sum())

    def layer(x: torch.Tensor) -> torch.Tensor:
        weights, chosen = logits.softmax(-1).topk(top_k)
        weights = (weights / weights.sum(-1, keepdim=True)).to(x.dtype)
        sorted_ids, order = chosen.flatten().sort()
        ends, order = torch.searchsorted(sorted_ids, local_ids, right=True, out_int32=True), order[:local_rows]
        token = order // top_k
        rows = grouped_mm(activation(grouped_mm(x[token], gate_up.mT, offs=ends)), down.mT, offs=ends)
        return torch.zeros_like(x).index_add_(0, token, rows * weights.flatten()[order, None])

    return layer


def work(
    bench: Bench,
    dtype: str,
    routing: str,
    tokens: int,
    hidden: int,
    intermediate: int,
    experts: int,
    top_k: int,
    tp: int,
    ep: int,
) -> Work:
    logits = router_logits(routing, tokens, experts, top_k, ep).to(bench.device)
    gate_up = bench.random(experts // ep, 2 * intermediate // tp, hidden)
    down = bench.random(experts // ep, hidden, intermediate // tp)
    layer, x = routed_experts(logits, top_k, gate_up, down, bench.fuse(swiglu)), bench.random(tokens, hidden)
    return Work(lambda: layer(x))


SUITE = Suite(
    "moe",
    "top-k, a sort, two torch.nn.functional.grouped_mm around SwiGLU, and index_add_",
    ("dtype", "routing", "tokens", "hidden", "intermediate", "experts", "top_k", "tp", "ep"),
    shapes,
    work,
)
