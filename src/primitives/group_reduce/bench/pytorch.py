"""PyTorch's repeatable form. Its default adds with atomics, and its sums differ from run to run."""

import torch

from peer import Case


def side(case: Case) -> None:
    groups = case.options["groups"]
    if not groups or not case.sets_only("type", "groups"):
        return
    keys, values = case.input("keys_in", "u32").long(), case.input("in", case.type("type"))
    torch.use_deterministic_algorithms(mode=True)
    try:
        case.time(
            lambda: values.new_zeros(groups).index_add_(0, keys, values), lambda sums: {"out": sums}
        )
    finally:
        torch.use_deterministic_algorithms(mode=False)
