"""Ways to look inside a forward pass."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import torch

from golden.recipe import UnluckySeedError

Tensors = dict[str, torch.Tensor]

MIN_ROUTER_MARGIN = 5e-4  # fp32 implementations differ by about 1e-6 in a router's scores


@dataclass(frozen=True)
class Call:
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    output: Any


Pick = Callable[[Call], torch.Tensor]


def output(call: Call) -> torch.Tensor:
    return call.output


def unbatched_output(call: Call) -> torch.Tensor:
    return call.output[0]


class Taps(ExitStack):
    """Records what submodules receive or return, until the `with` block ends."""

    def __init__(self, into: Tensors) -> None:
        super().__init__()
        self.into = into

    def add(self, name: str, module: torch.nn.Module, pick: Pick = output) -> None:
        def record(_: torch.nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any) -> None:
            self.into[name] = pick(Call(args, kwargs, result)).clone()

        self.enter_context(module.register_forward_hook(record, with_kwargs=True))


class RefuseNearTies(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    """Fails when a top-k over [tokens, choices] is so close that another correct program could choose otherwise."""

    def __torch_function__(
        self, function: Callable[..., Any], types: Any, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        result = function(*args, **(kwargs or {}))
        if function in (torch.topk, torch.Tensor.topk) and args[0].dim() == 2:
            chosen, ranked = result.indices.shape[1], args[0].sort(descending=True).values
            if chosen < ranked.shape[1] and (ranked[:, chosen - 1] - ranked[:, chosen]).min() < MIN_ROUTER_MARGIN:
                raise UnluckySeedError("a router's choice is nearly tied")
        return result
