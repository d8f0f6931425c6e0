"""Running sums along the case's axis."""

import torch

from peer import DTYPES, Case


def side(case: Case) -> None:
    if not case.sets_only("type", "out_type", "exclusive"):
        return
    element = case.type("type")
    lines, dtype = case.lines("in", element), DTYPES[case.type("out_type", element)]
    # PyTorch would round each partial sum to 16 bits, which gives other results.
    summed_as = torch.float32 if dtype in (torch.float16, torch.bfloat16) else dtype

    def arrange(sums: torch.Tensor) -> dict[str, torch.Tensor]:
        """PyTorch's scan is inclusive, and is not charged for the shift."""
        if case.options["exclusive"]:
            sums = torch.cat([torch.zeros_like(sums[:, :1]), sums[:, :-1]], 1)
        return {"out": sums}

    case.time(lambda: torch.cumsum(lines, 1, dtype=summed_as).to(dtype), arrange)
