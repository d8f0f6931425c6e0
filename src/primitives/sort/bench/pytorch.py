"""PyTorch's sort always gives indices. The rows' values are indices too, so none are gathered."""

import torch

from peer import HELD_AS_SIGNED, Case


def side(case: Case) -> None:
    if not case.sets_only("key", "values"):
        return
    key = case.type("key")

    def flip(keys: torch.Tensor) -> torch.Tensor:
        """With their top bits flipped, unsigned keys have the order of signed ones."""
        return keys ^ torch.iinfo(keys.dtype).min if key in HELD_AS_SIGNED else keys

    lines = flip(case.lines("in", key))
    case.time(
        lambda: torch.sort(lines, dim=1, stable=True),
        lambda result: {"out": flip(result.values), "values_out": result.indices.int()},
    )
