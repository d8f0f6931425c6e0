"""A stable sort, and a search for each group's start."""

import torch

from peer import Case


def side(case: Case) -> None:
    if not case.sets_only("groups"):
        return
    keys = case.input("in", "u32")
    groups = int(case.options["groups"] or 0)
    numbers = torch.arange(groups + 1, dtype=keys.dtype, device=keys.device)

    def run() -> tuple[torch.Tensor, torch.Tensor]:
        in_order, indices = torch.sort(keys, stable=True)
        return indices, torch.searchsorted(in_order, numbers, out_int32=True)

    case.time(run, lambda result: {"out": result[0].int(), "offsets_out": result[1]})
