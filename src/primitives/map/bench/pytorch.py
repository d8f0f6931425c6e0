"""Conversions, and the sum of two arrays."""

import torch

from peer import DTYPES, Case


def side(case: Case) -> None:
    if case.sets_only("in_type", "out_type"):
        elements = case.input("in", case.type("in_type"))
        dtype = DTYPES[case.type("out_type")]
        case.time(lambda: elements.to(dtype), lambda out: {"out": out})
    elif case.sets_only("wgsl"):
        elements, other = case.input("in", "u32"), case.input("extra[0]", "u32")
        case.time(lambda: torch.add(elements, other), lambda out: {"out": out})
