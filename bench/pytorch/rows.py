"""The benchmark's cases, from the library that bench/peer.h describes."""

import ctypes
import json
from collections.abc import Iterator
from typing import TypedDict


class Array(TypedDict):
    data: int
    written: bool
    element_bytes: int
    count: int


class Problem(TypedDict):
    primitive: str
    shape: list[int]
    count: int
    data: int
    disable: list[str]
    options: dict[str, bool | int | str | None]
    changed: list[str]
    arrays: dict[str, Array]


class CaseError(Exception):
    """Fails one case."""


class Rows:
    def __init__(self, library: str, wanted: str) -> None:
        self._library = ctypes.CDLL(library)
        self._filter = wanted.encode()  # The library keeps a pointer to it.
        open_peer = self._library.pfx_open_peer
        open_peer.argtypes, open_peer.restype = [ctypes.c_char_p, ctypes.c_bool], ctypes.c_void_p
        self._peer = open_peer(self._filter, False)
        if not self._peer:
            raise MemoryError

    def _call(self, name: str) -> str:
        function = self._library[f"pfx_peer_{name}"]
        function.argtypes, function.restype = [ctypes.c_void_p], ctypes.c_char_p
        text: bytes | None = function(self._peer)
        return text.decode() if text else ""

    def __iter__(self) -> Iterator[str]:
        """Begins each case, and gives its name."""
        while name := self._call("next"):
            yield name

    def problem(self) -> Problem:
        problem: Problem = json.loads(self._call("json"))
        return problem

    def pose(self) -> None:
        if complaint := self._call("pose"):
            raise CaseError(complaint)

    def judge(self) -> None:
        if complaint := self._call("judge"):
            raise CaseError(complaint)
