"""Owners from counts. PyTorch is told the total, so that it need not wait for the GPU."""

import torch

from peer import Case, count_of


def side(case: Case) -> None:
    if not case.sets_only():
        return
    counts = case.input("in", "u32")
    total = int(counts.sum())
    case.time(
        lambda: torch.repeat_interleave(counts, output_size=total),
        lambda owners: {"out": owners.to(torch.int32), "count_out": count_of(owners)},
    )
