"""How a piece of work is timed."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import torch

WARM_UP_RUNS = 3
MAX_REPEATS = 200


@dataclass(frozen=True)
class Work:
    run: Callable[[], object]
    calls: int = 1
    """Kernel calls in one run, which share the cost of a graph launch."""
    capturable: bool = True
    repeats: int | None = None
    """Fixed where several ranks must make the same number of runs."""


def repeated(call: Callable[[], object], times: int, repeats: int | None = None) -> Work:
    def run() -> None:
        for _ in range(times):
            call()

    return Work(run, calls=times, repeats=repeats)


def capture(run: Callable[[], object]) -> torch.cuda.CUDAGraph:
    # A failed capture can spoil the CUDA context, so first make any wait for the host fail in the open.
    torch.cuda.set_sync_debug_mode("error")
    try:
        run()
    except RuntimeError as error:
        if "synchronizing" in str(error):
            raise RuntimeError("it waits for the host, so a graph cannot hold it; time it with --no-graph") from error
        raise
    finally:
        torch.cuda.set_sync_debug_mode("default")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        run()
    return graph


@dataclass(frozen=True)
class Timer:
    device: torch.device
    use_graph: bool
    samples: int
    sample_time_s: float

    def time_s(self, run: Callable[[], object], repeats: int) -> float:
        """Mean time of runs issued back to back."""
        if self.device.type == "cpu":
            start_s = time.perf_counter()
            repeated(run, repeats).run()
            return (time.perf_counter() - start_s) / repeats
        start, end = (torch.Event(self.device, enable_timing=True) for _ in range(2))
        torch.accelerator.synchronize()
        start.record()
        repeated(run, repeats).run()
        end.record()
        end.synchronize()
        return float(start.elapsed_time(end)) / 1e3 / repeats

    def latency_s(self, work: Work) -> float:
        """The median over samples of the time of one call."""
        run = work.run
        self.time_s(run, WARM_UP_RUNS)
        if self.use_graph and work.capturable:
            run = capture(run).replay
        first_s = self.time_s(run, 1)
        repeats = work.repeats or max(1, min(MAX_REPEATS, int(self.sample_time_s / max(first_s, 1e-6))))
        return statistics.median(self.time_s(run, repeats) for _ in range(self.samples)) / work.calls
