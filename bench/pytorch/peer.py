"""What PyTorch's side of a benchmark is made of.

Any .py file in a primitive's bench/ folder has a function `side(case: Case)`. It calls `case.time`,
or returns if PyTorch has no such operation.
"""

import ctypes
import statistics
import time
from collections.abc import Callable
from typing import TypeVar

import torch

from rows import CaseError, Rows

Result = TypeVar("Result")

# PyTorch has few operations on the wider unsigned types, so signed ones hold their bits.
DTYPES = {
    "u8": torch.uint8,
    "i8": torch.int8,
    "u16": torch.int16,
    "i16": torch.int16,
    "u32": torch.int32,
    "i32": torch.int32,
    "u64": torch.int64,
    "i64": torch.int64,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f32": torch.float32,
    "f64": torch.float64,
}
HELD_AS_SIGNED = ("u16", "u32", "u64")

SLEEP_CYCLES = 2_000_000  # About a millisecond, in which the host enqueues a run.
WARM_SECONDS = 0.01
RUNS = 21
SLOW_RUNS, SLOW_MICROSECONDS = 3, 50_000


def time_once(run: Callable[[], Result]) -> tuple[float, Result]:
    """The GPU sleeps while the run is enqueued, so that launches are not counted."""
    start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    torch.cuda._sleep(SLEEP_CYCLES)
    start.record()
    result = run()
    end.record()
    torch.cuda.synchronize()
    return 1000 * start.elapsed_time(end), result


class Case:
    """One problem. It is posed when an input is first asked for, so declining it costs nothing."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.problem = rows.problem()
        self.options = self.problem["options"]
        self.microseconds: float | None = None

    def sets_only(self, *heeded: str) -> bool:
        """Whether every other option but the capacity has its default."""
        return set(self.problem["changed"]) <= {"capacity", *heeded}

    def type(self, option: str, default: str = "u32") -> str:
        name = self.options.get(option, "default")
        return default if name == "default" else str(name)

    def _host_bytes(self, role: str) -> torch.Tensor:
        if not self.problem["arrays"]:
            self._rows.pose()
            self.problem = self._rows.problem()
        array = self.problem["arrays"][role]
        memory = ctypes.c_uint8 * (array["count"] * array["element_bytes"])
        return torch.frombuffer(memory.from_address(array["data"]), dtype=torch.uint8)

    def input(self, role: str, type_name: str) -> torch.Tensor:
        """An input on the GPU, in one dimension."""
        return self._host_bytes(role).view(DTYPES[type_name]).cuda()

    def lines(self, role: str, type_name: str) -> torch.Tensor:
        """The same in the case's shape, so that work runs along dimension 1."""
        outer, length, inner = self.problem["shape"]
        # PyTorch has quicker kernels for a last dimension.
        shape = (outer, length, inner) if inner > 1 else (outer, length)
        return self.input(role, type_name).view(shape)

    def time(
        self, run: Callable[[], Result], arrange: Callable[[Result], dict[str, torch.Tensor]]
    ) -> None:
        """Times `run`. `arrange` is not timed, and turns its result into Prefixa's outputs."""
        time_once(run)
        warm_at = time.monotonic() + WARM_SECONDS
        span, result = time_once(run)
        while time.monotonic() < warm_at:
            span, result = time_once(run)
        spans = []
        for _ in range(SLOW_RUNS if span > SLOW_MICROSECONDS else RUNS):
            span, result = time_once(run)
            spans.append(span)
        self._judge(arrange(result))
        self.microseconds = statistics.median(spans)

    def _judge(self, outputs: dict[str, torch.Tensor]) -> None:
        for role, array in self.problem["arrays"].items():
            if not array["written"]:
                continue
            output = outputs[role].reshape(-1)
            if output.numel() * output.element_size() != array["count"] * array["element_bytes"]:
                raise CaseError(f"{role} has the wrong size")
            if output.numel():
                self._host_bytes(role).view(output.dtype).copy_(output)
        self._rows.judge()


def count_of(elements: torch.Tensor) -> torch.Tensor:
    """For `count_out`."""
    return torch.tensor([elements.numel()], dtype=torch.int32)
