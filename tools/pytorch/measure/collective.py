"""Collectives among the ranks that torchrun started."""

from collections.abc import Callable

import torch.distributed as dist

from measure.suite import Bench, Shape, Suite
from measure.timing import Work, repeated

OPERATIONS = ("all_reduce", "all_gather", "reduce_scatter", "all_to_all")
ELEMENT_BYTES = 2
CALLS_PER_RUN, RUNS_PER_SAMPLE = 10, 2


def shapes(bench: Bench) -> list[Shape]:
    devices = dist.get_world_size()
    sizes_bytes = [2**power for power in ((12,) if bench.quick else range(11, 30))]
    granule_bytes = devices * ELEMENT_BYTES
    return [
        (op, str(dist.get_backend()), devices, size // granule_bytes * granule_bytes)
        for op in OPERATIONS
        for size in sizes_bytes
    ]


def work(bench: Bench, op: str, library: str, devices: int, size_bytes: int) -> Work:
    """`size_bytes` is the whole buffer: what all-gather leaves on a rank, and what reduce-scatter starts from."""
    elements = size_bytes // ELEMENT_BYTES
    # Zeros, because repeated sums in place would overflow.
    whole, other, part = (bench.random(count).zero_() for count in (elements, elements, elements // devices))
    calls: dict[str, Callable[[], object]] = {
        "all_reduce": lambda: dist.all_reduce(whole),
        "all_gather": lambda: dist.all_gather_into_tensor(whole, part),
        "reduce_scatter": lambda: dist.reduce_scatter_tensor(part, whole),
        "all_to_all": lambda: dist.all_to_all_single(other, whole),
    }
    return repeated(calls[op], CALLS_PER_RUN, RUNS_PER_SAMPLE)


SUITE = Suite(
    "collective",
    "torch.distributed on the device's default library, timed on rank 0; no engine's own all-reduce",
    ("op", "library", "devices", "bytes"),
    shapes,
    work,
)
