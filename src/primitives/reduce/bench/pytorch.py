"""Sums of any type, and the extremes of floats, along the case's axis."""

import torch

from peer import DTYPES, Case


def with_indices(found: tuple[torch.Tensor, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Each result is an f32 and then a u32."""
    values, indices = found
    return {"out": torch.stack([values.float().view(torch.int32), indices.int()], dim=-1)}


def side(case: Case) -> None:
    op, element = case.options["op"], case.type("type")
    if op == "add" and case.sets_only("type", "out_type"):
        lines, dtype = case.lines("in", element), DTYPES[case.type("out_type", element)]
        case.time(lambda: torch.sum(lines, 1, dtype=dtype), lambda sums: {"out": sums})
    elif element not in ("f16", "bf16", "f32") or not case.sets_only("type", "op"):
        return
    elif op in ("min", "max"):
        lines, fold = case.lines("in", element), torch.amin if op == "min" else torch.amax
        case.time(lambda: fold(lines, 1), lambda extremes: {"out": extremes})
    elif op in ("argmin", "argmax"):
        lines, find = case.lines("in", element), torch.min if op == "argmin" else torch.max
        case.time(lambda: find(lines, 1), with_indices)
