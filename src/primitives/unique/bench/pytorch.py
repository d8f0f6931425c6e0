"""PyTorch waits for the number of runs before it returns, and that wait is timed too."""

import torch

from peer import Case, count_of


def arrange(runs: tuple[torch.Tensor, torch.Tensor]) -> dict[str, torch.Tensor]:
    keys, lengths = runs
    return {"out": keys, "lengths": lengths.int(), "count_out": count_of(keys)}


def side(case: Case) -> None:
    if case.sets_only("type"):
        keys = case.input("in", case.type("type"))
        case.time(lambda: torch.unique_consecutive(keys, return_counts=True), arrange)
