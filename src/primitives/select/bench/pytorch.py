"""PyTorch waits for the number of results before it writes them, and that wait is timed too."""

import torch

from peer import Case, count_of


def arrange(kept: torch.Tensor) -> dict[str, torch.Tensor]:
    return {"out": kept.int(), "count_out": count_of(kept)}


def side(case: Case) -> None:
    if case.options["byte_flags"] and case.sets_only("byte_flags"):
        elements, flags = case.input("in", "u32"), case.input("flags", "u8").bool()
        case.time(lambda: torch.masked_select(elements, flags), arrange)
    elif case.options["wgsl"] and case.sets_only("wgsl", "indices"):
        # With their top bits flipped, u32s compare as i32s do.
        top = torch.iinfo(torch.int32).min
        elements, limit = case.input("in", "u32") ^ top, case.problem["data"] + top
        if case.options["indices"]:
            case.time(lambda: torch.nonzero(elements < limit), arrange)
        else:
            case.time(
                lambda: torch.masked_select(elements, elements < limit),
                lambda kept: arrange(kept ^ top),
            )
