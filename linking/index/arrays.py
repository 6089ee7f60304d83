"""Arrays on disk, and the few operations on rows of unequal length that the index is made of."""

import mmap
import threading
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


def load(folder: Path, name: str, *, writable: bool = False) -> Array:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r+" if writable else "r"))


def save(folder: Path, **arrays: Array) -> None:
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)


def zeros(folder: Path, name: str, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    return np.asarray(np.lib.format.open_memmap(folder / f"{name}.npy", "w+", dtype, shape))


def ranges(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Lay the ranges end to end. Return, for each position, the number of its range and the position itself."""
    owners = np.arange(len(starts)).repeat(lengths)
    return owners, np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners]


def find(keys: Array, wanted: Array) -> Array:
    """Return where each wanted value is in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    at = keys.searchsorted(wanted)
    return np.where(keys.take(at, mode="clip") == wanted, at, -1)


def run_starts(values: Array) -> Array:
    """Return a mask of the elements that differ from the one before."""
    first = np.ones(len(values), bool)
    first[1:] = values[1:] != values[:-1]
    return first


def distinct(values: Array) -> Array:
    """Return the sorted distinct values; on integers this is several times quicker than `np.unique`."""
    values = np.sort(values)
    return values[run_starts(values)]


def group_max(groups: Array, values: Array, size: int) -> Array:
    """Return each group's largest value, and at least 0."""
    largest = np.zeros(size, values.dtype)
    np.maximum.at(largest, groups, values)
    return largest


def places(groups: Array) -> Array:
    """Number the elements of each run of equal values from 0."""
    positions = np.arange(len(groups))
    return positions - np.maximum.accumulate(positions * run_starts(groups))


def pack(high: Array, low: Array) -> Array:
    """Join two numbers into one that sorts as the pair does."""
    return high.astype(np.int64) << 32 | low


def unpack(codes: Array) -> tuple[Array, Array]:
    return codes >> 32, codes & 0xFFFFFFFF


class Tally(threading.local):
    """Sums weights by position, as `np.bincount` does, without clearing a cell for each of millions of pages."""

    def __init__(self, size: int) -> None:
        self._cells, self._used = np.zeros(size), np.zeros(0, np.intp)

    def __call__(self, positions: Array, weights: Array) -> Array:
        """The result holds until this thread's next call."""
        self._cells[self._used] = 0
        self._used = positions
        np.add.at(self._cells, positions, weights.astype(float, copy=False))
        return self._cells


def _mapped(path: Path) -> mmap.mmap | bytes:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if path.stat().st_size else b""


class Rows:
    """Lists of 32-bit numbers, one a row."""

    def __init__(self, folder: Path, name: str) -> None:
        self.starts = load(folder, name)
        self.values = np.frombuffer(_mapped(folder / f"{name}.bin"), np.int32)

    def take(self, rows: Array) -> tuple[Array, Array]:
        """Return the values of these rows, after the position in `rows` that each belongs to."""
        starts = self.starts[rows]
        owners, positions = ranges(starts, self.starts[rows + 1] - starts)
        return owners, self.values[positions]

    def blocks(self, size: int = 5000) -> Iterator[tuple[Array, Array]]:
        """Yield every row number with every value, `size` rows at a time."""
        count = len(self.starts) - 1
        for first in range(0, count, size):
            owners, values = self.take(np.arange(first, min(first + size, count)))
            yield owners + first, values


class Strings:
    def __init__(self, folder: Path, name: str) -> None:
        self._starts = load(folder, name).data
        self._bytes = _mapped(folder / f"{name}.bin")

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        return self._bytes[self._starts[row] : self._starts[row + 1]].decode()


class RowWriter:
    """Streams rows to the files that `Rows` or `Strings` read."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self._file = (folder / f"{name}.bin").open("wb")
        self._starts = array("q", [0])

    def add_string(self, text: str) -> None:
        self._starts.append(self._starts[-1] + self._file.write(text.encode()))

    def add_row(self, values: list[int]) -> None:
        self._file.write(array("i", values))
        self._starts.append(self._starts[-1] + len(values))

    def add(self, rows: Array, values: Array) -> None:
        """Append values to their rows, which come in order and after those already written."""
        self._file.write(values.astype(np.int32).tobytes())
        lengths = np.bincount(rows - (len(self._starts) - 1))
        self._starts.extend((self._starts[-1] + lengths.cumsum()).tolist())

    def pad(self, count: int) -> None:
        self._starts.extend([self._starts[-1]] * (count + 1 - len(self._starts)))

    def __enter__(self) -> "RowWriter":
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
        save(self._folder, **{self._name: np.frombuffer(self._starts, np.int64)})
