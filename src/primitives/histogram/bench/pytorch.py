"""Narrow types take `bincount`, which waits for the GPU, and that wait is timed too."""

import torch

from peer import Case


def arrange(counts: torch.Tensor) -> dict[str, torch.Tensor]:
    return {"out": counts.int()}


def add_up(case: Case, bins: int) -> None:
    numbers = case.lines("in", case.type("type")).long()
    weights = torch.ones_like(numbers, dtype=torch.int32)
    if case.options["weights"]:
        weights = case.lines("values_in", "u32")
    shape = (len(numbers), bins)
    case.time(lambda: weights.new_zeros(shape).scatter_add_(1, numbers, weights), arrange)


def side(case: Case) -> None:
    if not case.sets_only("type", "bins", "low", "high", "weights"):
        return
    bins = int(case.options["bins"] or 0)
    low, high = (float(case.options[name] or 0) for name in ("low", "high"))
    if case.options["weights"] or case.problem["shape"][0] > 1:
        if not high:
            add_up(case, bins)
        return
    values = case.input("in", case.type("type"))
    # `histc` counts in the input's type, which for a narrow one is too small.
    if values.element_size() < 4:
        case.time(lambda: values.bincount(minlength=bins), arrange)
    else:
        case.time(lambda: values.histc(bins, low, high or bins), arrange)
