"""Times the cases that PyTorch can do, and prints JSON for `prefixa bench --beside`.

Usage: python3 bench/pytorch/main.py LIBRARY [FILTER], where LIBRARY is libprefixa-rows.so
"""

import argparse
import importlib.util
import json
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import torch

from peer import Case
from rows import CaseError, Rows

Side = Callable[[Case], None]


def find_sides() -> dict[str, list[Side]]:
    """By the name of their primitive."""
    sides: dict[str, list[Side]] = defaultdict(list)
    for path in sorted(Path(__file__).resolve().parents[2].glob("src/primitives/*/bench/*.py")):
        spec = importlib.util.spec_from_file_location(path.stem, path)
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        sides[path.parents[1].name].append(module.side)
    return sides


def measure(case: Case, sides: list[Side]) -> float | None:
    """None if no side takes the case. CUDA has no features to disable."""
    for side in sides:
        if case.microseconds is None and not case.problem["disable"]:
            side(case)
    return case.microseconds


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("library")
    parser.add_argument("filter", nargs="?", default="*")
    arguments = parser.parse_args()

    rows, sides = Rows(arguments.library, arguments.filter), find_sides()
    results: list[dict[str, object]] = []
    for name in rows:
        case = Case(rows)
        entry: dict[str, object] = {"name": name, "count": case.problem["count"]}
        try:
            if microseconds := measure(case, sides[case.problem["primitive"]]):
                results.append({**entry, "microseconds": microseconds})
        except (CaseError, KeyError, RuntimeError) as error:
            print(f"pytorch: {name}: {error!r}", file=sys.stderr)
            results.append({**entry, "error": "failed"})

    version = ".".join(torch.__version__.split(".")[:2])
    device = torch.cuda.get_device_name()
    report = {"contender": f"PyTorch {version}", "device": device, "results": results}
    print(json.dumps(report, indent=2))
    return any("error" in result for result in results)


if __name__ == "__main__":
    sys.exit(main())
