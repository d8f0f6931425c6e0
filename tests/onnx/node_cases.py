"""Usage: node_cases.py PREFIXA [OPTION...]

Puts ONNX's own test cases, read from its package, through the command line, which gets the options.
Arrays are only reshaped here, so every number that is compared came from the GPU.
"""

import math
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase
from onnx.helper import get_attribute_value

Array: TypeAlias = NDArray[Any]


class LeftOut(Exception):
    """Says why a case cannot be put to Prefixa."""


@dataclass
class Node:
    inputs: list[Array]
    attributes: dict[str, Any]

    def flags(self, **options: str) -> list[str]:
        """The option that each attribute stands for, of those that are set."""
        return [option for name, option in options.items() if self.attributes.get(name)]


@dataclass
class Command:
    """It works along `axes` as if they were one, and leaves `width` results in their place."""

    arguments: list[str]
    axes: Sequence[int]
    width: int


def own_type(data: Array) -> list[str]:
    """ONNX keeps the type of integers where NumPy, and so the command line, would widen it."""
    is_integer = data.dtype.kind in "iu"
    return ["--type", f"{data.dtype.kind}{8 * data.itemsize}"] if is_integer else []


def cumulative(op: str, node: Node) -> Command:
    data, axis = node.inputs
    flags = node.flags(exclusive="--exclusive", reverse="--reverse")
    return Command(["scan", "--op", op, *flags, *own_type(data)], [int(axis)], data.shape[axis])


def reduction(op: str, node: Node) -> Command:
    data, *given = node.inputs
    axes = given[0].tolist() if given else node.attributes.get("axes")
    if not axes:
        axes = [] if node.attributes.get("noop_with_empty_axes") else range(data.ndim)
    return Command(["reduce", "--op", op, *own_type(data)], axes, 1)


def extreme_index(op: str, node: Node) -> Command:
    flags = node.flags(select_last_index="--last-of-tie")
    return Command(["reduce", "--op", op, "--indices", *flags], [node.attributes.get("axis", 0)], 1)


def top_k(node: Node) -> Command:
    k = int(node.inputs[1].item())
    flags = [] if node.attributes.get("largest", 1) else ["--smallest"]
    return Command(["top", str(k), *flags], [node.attributes.get("axis", -1)], k)


OPERATORS: dict[str, Callable[[Node], Command]] = {
    "CumSum": partial(cumulative, "add"),
    "CumProd": partial(cumulative, "mul"),
    "ReduceSum": partial(reduction, "add"),
    "ReduceProd": partial(reduction, "mul"),
    "ReduceMin": partial(reduction, "min"),
    "ReduceMax": partial(reduction, "max"),
    "ArgMin": partial(extreme_index, "argmin"),
    "ArgMax": partial(extreme_index, "argmax"),
    "TopK": top_k,
}


def as_lines(shape: tuple[int, ...], axes: Sequence[int]) -> tuple[int, int, int]:
    """The shape as (outer, length, inner). With no axes, each element is a line."""
    chosen = sorted(axis % len(shape) for axis in axes)
    first, end = (chosen[0], chosen[-1] + 1) if chosen else (0, 0)
    if end - first != len(chosen):
        raise LeftOut(f"its axes {chosen} are not adjacent")
    return math.prod(shape[:first]), math.prod(shape[first:end]), math.prod(shape[end:])


def run(program: list[str], command: Command, data: Array) -> list[Array]:
    """An array for each scalar of a result."""
    outer, length, inner = as_lines(data.shape, command.axes)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "array.npy"))
        np.save(path, data.reshape(outer, length, inner))
        arguments = [*command.arguments, *program[1:], "--axis", "1", path, "-o", path]
        subprocess.run([program[0], *arguments], check=True, timeout=300)
        saved = np.load(path)
    fields = [saved[name] for name in saved.dtype.names] if saved.dtype.names else [saved]
    return [field.reshape(outer, command.width, inner) for field in fields]


def check(program: list[str], case: TestCase) -> None:
    assert case.model is not None and case.data_sets, "it has no data"
    (proto,) = case.model.graph.node
    attributes = {each.name: get_attribute_value(each) for each in proto.attribute}
    for inputs, outputs in case.data_sets:
        node = Node([np.asarray(each) for each in inputs], attributes)
        results = run(program, OPERATORS[proto.op_type](node), node.inputs[0])
        for result, expected in zip(results, map(np.asarray, outputs), strict=True):
            is_index = (result.dtype, expected.dtype) == (np.uint32, np.int64)
            assert is_index or result.dtype == expected.dtype, f"the type is {result.dtype}"
            shaped = result.reshape(expected.shape)
            if expected.dtype.kind == "f":
                np.testing.assert_allclose(shaped, expected, rtol=case.rtol, atol=case.atol)
            else:
                np.testing.assert_array_equal(shaped, expected)


def find_cases() -> list[tuple[str, TestCase]]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Cases of other operators divide by zero on purpose.
        cases = collect_testcases()
    graphs = [(case.model.graph, case) for case in cases if case.model is not None]
    singles = [(graph.node[0].op_type, case) for graph, case in graphs if len(graph.node) == 1]
    return [(operator, case) for operator, case in singles if operator in OPERATORS]


def main(program: list[str]) -> int:
    cases = find_cases()
    passed: Counter[str] = Counter()
    failures = 0
    for operator, case in cases:
        try:
            check(program, case)
            passed[operator] += 1
        except LeftOut as reason:
            print(f"left out {case.name}: {reason}")
        except (AssertionError, ValueError, subprocess.SubprocessError) as error:
            print(f"FAILED {case.name}: {error}")
            failures += 1
    counts = ", ".join(f"{operator} {passed[operator]}" for operator in OPERATORS)
    print(f"{passed.total()} of ONNX's {len(cases)} cases passed: {counts}")
    return int(failures > 0 or len(passed) < len(OPERATORS))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
