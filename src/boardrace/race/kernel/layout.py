"""Lays out the classes of `records.py` in NumPy's memory, by their annotations."""

from collections.abc import Iterable
from functools import cache
from typing import (
    Annotated,
    NoReturn,
    Protocol,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

Flag: TypeAlias = Annotated[bool, np.bool_]
Small: TypeAlias = Annotated[int, np.int16]
Index: TypeAlias = Annotated[int, np.int32]
Whole: TypeAlias = Annotated[int, np.int64]
Bits: TypeAlias = Annotated[int, np.int64]
"""A set of pieces, players or spends, with a bit for each."""
Word: TypeAlias = Annotated[np.uint64, np.uint64]
Share: TypeAlias = Annotated[float, np.float32]
Real: TypeAlias = Annotated[float, np.float64]

Records: TypeAlias = NDArray[np.void]


class Row(Protocol[T]):
    """Items that a field points to. One of a record's class is a pointer too.

    With a length, as in `Annotated[Row[Index], 64]`, they are in the record itself.
    """

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


class Table:
    """The base of a record that no kernel writes, so that each field need be read only once."""


def is_pointer(hint: object) -> bool:
    return get_origin(hint) is not Annotated


@cache
def fields_of(kind: type) -> dict[str, object]:
    return get_type_hints(kind, include_extras=True)


@cache
def dtype_of(hint: object) -> np.dtype[np.void]:
    """The layout of a record of this class, or of a field with this annotation."""
    if isinstance(hint, type):
        fields = fields_of(hint).items()
        layout = [(name, np.uintp if is_pointer(its) else dtype_of(its)) for name, its in fields]
        return np.dtype(layout, align=True)
    held, detail = get_args(hint)
    if not isinstance(detail, int):
        scalar: np.dtype[np.void] = np.dtype(detail)
        return scalar
    if get_origin(held) is not Row:
        return dtype_of(held)
    return np.dtype((dtype_of(get_args(held)[0]), (detail,)))


def new(kind: type, count: int = 1) -> Records:
    return np.zeros(count, dtype_of(kind))


def address(array: NDArray[np.generic]) -> int:
    """Whoever hands this to a kernel must keep the array for as long as it is used."""
    return int(array.ctypes.data)


class Record:
    """One record, which keeps alive whatever it points to.

    Attributes:
        fields: Its fields, by name.
    """

    def __init__(self, kind: type) -> None:
        array = new(kind)
        self.fields: np.void = array[0]
        self.address = address(array)
        self.targets: dict[str, NDArray[np.generic] | Record] = {}

    def __reduce__(self) -> NoReturn:
        raise TypeError("A copy of a record would point into the memory of the original.")

    def set(self, **values: int) -> None:
        for name, value in values.items():
            self.fields[name] = value

    def point(self, **targets: "NDArray[np.generic] | Record") -> None:
        self.targets |= targets
        for name, target in targets.items():
            self.fields[name] = target.address if isinstance(target, Record) else address(target)


def as_bits(members: Iterable[int]) -> int:
    """A set as a field of `Bits` holds it, in which the last bit is the sign."""
    return (sum(1 << member for member in set(members)) + 2**63) % 2**64 - 2**63
