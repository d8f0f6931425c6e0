"""The median of a whole array has no index in PyTorch, and finding one is not timed."""

import torch

from peer import Case


def side(case: Case) -> None:
    is_median = (case.options["k"], case.options["parts"]) == (1, 2)
    if not is_median or not case.sets_only("key", "k", "parts"):
        return
    keys = case.input("in", case.type("key"))
    case.time(
        lambda: torch.median(keys),
        lambda median: {"out": median, "values_out": (keys == median).byte().argmax().int()},
    )
