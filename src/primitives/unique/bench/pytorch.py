"""PyTorch waits for the number of runs before it returns, and that wait is timed too."""

import torch

from peer import Case, count_of


def arrange(runs: tuple[torch.Tensor, torch.Tensor]) -> dict[str, torch.Tensor]:
    keys, lengths = runs
    return {"out": keys, "lengths": lengths.int(), "count_out": count_of(keys)}


def unsorted(case: Case) -> None:
    """With their top bits flipped, unsigned keys have the order of signed ones."""
    top_bit = torch.iinfo(torch.int32).min
    keys, has_inverse = case.input("in", "u32") ^ top_bit, bool(case.options["inverse"])
    case.time(
        lambda: torch.unique(keys, return_inverse=has_inverse, return_counts=True),
        lambda found: arrange((found[0] ^ top_bit, found[-1])) | {"inverse_out": found[1].int()},
    )


def side(case: Case) -> None:
    if case.sets_only("type"):
        keys = case.input("in", case.type("type"))
        case.time(lambda: torch.unique_consecutive(keys, return_counts=True), arrange)
    elif case.options["unsorted"] and case.sets_only("unsorted", "inverse"):
        unsorted(case)
