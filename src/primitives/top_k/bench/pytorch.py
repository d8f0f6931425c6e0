"""PyTorch leaves equal keys in any order, and ordering them by index is not timed."""

import torch

from peer import Case


def side(case: Case) -> None:
    if not case.sets_only("key", "k"):
        return
    lines = case.lines("in", case.type("key"))
    k = min(case.options["k"], lines.shape[1])

    def arrange(top: torch.return_types.topk) -> dict[str, torch.Tensor]:
        indices, by_index = torch.sort(top.indices, dim=1)
        keys, by_key = torch.sort(
            top.values.gather(1, by_index), dim=1, descending=True, stable=True
        )
        return {"out": keys, "values_out": indices.gather(1, by_key).int()}

    case.time(lambda: torch.topk(lines, k, dim=1), arrange)
