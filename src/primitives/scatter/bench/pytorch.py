"""The last of equal indices wins only in PyTorch's deterministic mode."""

import torch

from peer import Case


def side(case: Case) -> None:
    size = case.options["element_bytes"]
    if size not in (4, 16) or not case.sets_only("element_bytes", "unique_indices"):
        return
    values = case.input("in", "i32") if size == 4 else case.input("in", "i64").view(-1, 2)
    indices = case.input("indices", "u32").long()
    table = values.new_empty(case.problem["arrays"]["out"]["count"], *values.shape[1:])
    torch.use_deterministic_algorithms(not case.options["unique_indices"])
    try:
        case.time(lambda: table.index_copy_(0, indices, values), lambda out: {"out": out})
    finally:
        torch.use_deterministic_algorithms(False)
