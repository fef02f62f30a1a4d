"""Lists and arrays of any kind for the extension: points and matrices as flat buffers of 8-byte numbers."""

from array import array
from collections.abc import Callable, Sized
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

# A few milliseconds' worth of numbers, after which a conversion passes its checkpoint.
BATCH = 1 << 16

# Numbers in the rows that are listed at once. More lists at a time would wake the garbage collector.
LISTED_BATCH = 1 << 10


class Table(NamedTuple):
    flat: memoryview
    rows: int
    columns: int


def table(name: str, data: Any, checkpoint: Callable[[], None], keep_whole: bool) -> Table:
    """The numbers are doubles, or 64-bit integers where `keep_whole` and they all are."""
    if hasattr(data, "__array__") or isinstance(data, memoryview):
        return _from_array(name, data, checkpoint, keep_whole)
    try:
        rows = list(data)
    except TypeError:
        raise ValueError(f"{name} must be a list of rows or an array, not {type(data).__name__}") from None
    return _from_rows(name, rows, checkpoint, keep_whole)


def listed_rows(data: Any) -> Any:
    """The rows of a two-dimensional array as lists, which it makes far sooner many at a time. Anything else
    stays as it is."""
    if getattr(data, "ndim", 0) != 2 or not hasattr(data, "tolist"):
        return data
    step = LISTED_BATCH // (data.shape[1] + 1) + 1
    return chain.from_iterable(data[start:start + step].tolist() for start in range(0, len(data), step))


def _from_array(name: str, data: Any, checkpoint: Callable[[], None], keep_whole: bool) -> Table:
    numpy = import_module("numpy")
    values = numpy.asarray(data)
    if values.dtype.kind == "O" and values.ndim > 0:
        return _from_rows(name, values.tolist(), checkpoint, keep_whole)
    if values.ndim != 2:
        raise ValueError(f"{name} must have one row for each city, but its shape is {values.shape}")
    if values.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {values.dtype}")
    if type(data) is not numpy.ndarray and numpy.ma.is_masked(data):
        row, column = numpy.argwhere(data.mask)[0]
        raise ValueError(f"{name}[{row}][{column}] is masked")
    too_large = values.dtype.kind == "u" and int(values.max(initial=0)) >= 2**63
    whole = keep_whole and values.dtype.kind != "f" and not too_large
    values = values.astype("=i8" if whole else "=f8", order="C", copy=False)
    return Table(memoryview((values if values.flags.aligned else values.copy()).ravel()), *values.shape)


def _from_rows(name: str, rows: list[Any], checkpoint: Callable[[], None], keep_whole: bool) -> Table:
    if not all(map(_is_row, set(map(type, rows)))) or len(set(map(len, rows))) > 1:
        _refuse_shape(name, rows)
    columns = len(rows[0]) if rows else 0
    step = BATCH // (columns + 1) + 1
    for code in "qd" if keep_whole else "d":
        flat = array(code)
        try:
            for start in range(0, len(rows), step):
                if start > 0:
                    checkpoint()
                flat.fromlist(list(chain.from_iterable(rows[start:start + step])))
        except (TypeError, OverflowError):
            continue
        return Table(memoryview(flat), len(rows), columns)
    index, column, value = next((index, column, value) for index, row in enumerate(rows)
                                for column, value in enumerate(row) if not _is_number(value))
    raise ValueError(f"{name}[{index}][{column}] must be a number, not {value!r:.60}")


def _is_row(kind: type) -> bool:
    return issubclass(kind, Sized) and not issubclass(kind, (str, bytes, dict, set))


def _refuse_shape(name: str, rows: list[Any]) -> None:
    for index, row in enumerate(rows):
        if not _is_row(type(row)):
            raise ValueError(f"{name}[{index}] must be a row of numbers, not {row!r:.60}")
        if len(row) != len(rows[0]):
            raise ValueError(f"{name}[{index}] has {len(row)} numbers, but {name}[0] has {len(rows[0])}")


def _is_number(value: Any) -> bool:
    try:
        array("d", [value])
    except (TypeError, OverflowError):
        return False
    return True
