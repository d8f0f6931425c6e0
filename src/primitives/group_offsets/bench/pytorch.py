"""A search for the least key that each group could have."""

import torch

from peer import Case


def side(case: Case) -> None:
    if not case.sets_only("groups", "key", "begin_bit"):
        return
    keys = case.input("in", case.type("key"))
    groups = int(case.options["groups"] or 0)
    numbers = torch.arange(groups + 1, dtype=keys.dtype, device=keys.device)
    least = numbers << case.options["begin_bit"]
    case.time(
        lambda: torch.searchsorted(keys, least, out_int32=True),
        lambda offsets: {"offsets_out": offsets},
    )
