"""Runs a suite's shapes and writes their rows."""

import sys
from pathlib import Path

import torch
import torch.distributed as dist

from measure.results import Table
from measure.suite import Bench, Suite
from measure.timing import Timer


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or "can't allocate memory" in str(error)


def run_alone(suite: Suite, bench: Bench, timer: Timer, folder: Path) -> int:
    """Returns how many shapes failed for a reason other than memory."""
    table, failures = Table(folder, suite), 0
    pending = table.missing(list(suite.shapes(bench)))
    log(f"{table.path}: {len(pending)} shapes to measure. Timing {suite.kernels}.")
    for number, shape in enumerate(pending, 1):
        label = f"  {number}/{len(pending)} {' '.join(map(str, shape)).strip()}"
        try:
            time_s = timer.latency_s(suite.work(bench, *shape))
        except (RuntimeError, MemoryError) as error:
            failures += not is_out_of_memory(error)
            reason = "out of memory" if is_out_of_memory(error) else str(error).strip().partition("\n")[0]
            log(f"{label}: skipped, {reason}")
        else:
            table.append(shape, time_s)
            log(f"{label}: {time_s * 1e6:,.1f} us")
        if bench.device.type != "cpu":
            torch.accelerator.empty_cache()
    return failures


def run_together(suite: Suite, bench: Bench, timer: Timer, folder: Path) -> None:
    """Every rank runs the shapes that rank 0 lacks. None may skip one, or the others would wait for ever."""
    table, is_writer = Table(folder, suite), dist.get_rank() == 0
    shared = [table.missing(list(suite.shapes(bench))) if is_writer else []]
    dist.broadcast_object_list(shared)
    if is_writer:
        log(f"{table.path}: {len(shared[0])} shapes to measure. Timing {suite.kernels}.")
    for number, shape in enumerate(shared[0], 1):
        time_s = timer.latency_s(suite.work(bench, *shape))
        if is_writer:
            table.append(shape, time_s)
            log(f"  {number}/{len(shared[0])} {' '.join(map(str, shape))}: {time_s * 1e6:,.1f} us")
