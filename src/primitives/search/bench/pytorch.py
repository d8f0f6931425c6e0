"""Lower bounds, in each of the case's rows. Its keys are below 2^31."""

import torch

from peer import Case


def side(case: Case) -> None:
    if case.type("key") != "u32" or not case.sets_only("key", "is_sorted"):
        return
    keys, values = case.lines("second_in", "u32").squeeze(0), case.lines("in", "u32").squeeze(0)
    case.time(
        lambda: torch.searchsorted(keys, values, out_int32=True), lambda bounds: {"out": bounds}
    )
