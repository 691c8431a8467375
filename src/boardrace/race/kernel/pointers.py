"""Teaches Numba to read and write the classes of `records.py` where `layout.py` has put them.

Numba's own arrays would do, but each takes seven words to pass, and checks for a negative index.
Here a record or a row is one pointer, and every whole number is read as an `int`. Nothing checks
an index, so Python hands a kernel only what it has checked itself.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar, get_args

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.base import BaseContext
from numba.core.pythonapi import _UnboxContext
from numba.core.typing import Signature, templates
from numba.np.numpy_support import from_dtype

from boardrace.race.kernel.layout import Row, Table, dtype_of, fields_of, is_pointer

T = TypeVar("T")
Values: TypeAlias = Sequence[ir.Value]

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_SCALARS = {bool: types.boolean, int: types.int64, float: types.float64, np.uint64: types.uint64}


def copy(target: T, source: T) -> None:
    """Give a record the fields of another, as far as one's class is a subclass of the other's."""
    raise NotImplementedError("Only compiled code has records.")


def rest_of(row: Row[T], first: int) -> Row[T]:
    """The same row, from this item on."""
    raise NotImplementedError("Only compiled code has rows.")


def bits(mask: int) -> Iterator[int]:
    """The members of a set of `Bits`, lowest first."""
    return (bit for bit in range(64) if mask >> bit & 1)


def how_many(mask: int) -> int:
    return (mask % 2**64).bit_count()


def lowest(mask: int) -> int:
    return next(bits(mask))


def high_word(first: np.uint64, second: np.uint64) -> np.uint64:
    """The upper half of their product."""
    return np.uint64(int(first) * int(second) >> 64)


class Pointer(types.Type):
    """Numba's type for a record of some class, or for a `Row`."""

    def __init__(self, hint: object, is_in_a_table: bool = False) -> None:
        self.hint = hint
        self.is_table = issubclass(hint, Table) if isinstance(hint, type) else is_in_a_table
        super().__init__(f"Pointer({hint}, {self.is_table})")

    def type_of(self, hint: object) -> types.Type:
        """That of one of its fields or items."""
        if is_pointer(hint):
            return Pointer(hint, self.is_table)
        held, detail = get_args(hint)
        return Pointer(held, self.is_table) if isinstance(detail, int) else _SCALARS[held]

    @property
    def item(self) -> object:
        return get_args(self.hint)[0]


class _Members(types.SimpleIteratorType):
    """What `bits` gives: a pointer to those that are left."""

    def __init__(self) -> None:
        super().__init__("Members", types.int64)


extending.register_model(Pointer)(extending.models.OpaqueModel)
extending.register_model(_Members)(extending.models.OpaqueModel)


class _Place(NamedTuple):
    """A field or an item. Places of different names never overlap."""

    owner: Pointer
    address: ir.Value
    hint: object
    name: str


def _read(context: BaseContext, builder: ir.IRBuilder, place: _Place) -> ir.Value:
    kind = place.owner.type_of(place.hint)
    if isinstance(kind, Pointer):
        return place.address
    held = from_dtype(dtype_of(place.hint))
    stored = _load(builder, place, context.get_data_type(held))
    return context.cast(builder, stored, types.int8 if kind == types.boolean else held, kind)


def _load(builder: ir.IRBuilder, place: _Place, kind: ir.Type) -> ir.Value:
    load = builder.load(builder.bitcast(place.address, kind.as_pointer()))
    _name(builder, load, place)
    if place.owner.is_table:
        load.set_metadata("invariant.load", builder.module.add_metadata([]))
    return load


def _write(
    context: BaseContext, builder: ir.IRBuilder, place: _Place, value: ir.Value, given: types.Type
) -> None:
    held = from_dtype(dtype_of(place.hint))
    data = context.get_value_as_data(builder, held, context.cast(builder, value, given, held))
    _name(
        builder, builder.store(data, builder.bitcast(place.address, data.type.as_pointer())), place
    )


def _name(builder: ir.IRBuilder, access: ir.Instruction, place: _Place) -> None:
    """So that LLVM need not read one field again after another has been written."""
    add = builder.module.add_metadata
    kind = add([place.name, add(["records"]), _WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, _WORD(0)]))


def _field_at(builder: ir.IRBuilder, owner: Pointer, record: ir.Value, name: str) -> _Place:
    fields = dtype_of(owner.hint).fields
    assert fields is not None
    address = builder.gep(record, [_WORD(fields[name][1])], inbounds=True)
    return _Place(owner, address, fields_of(owner.hint)[name], name)


def _item_at(builder: ir.IRBuilder, owner: Pointer, row: ir.Value, index: ir.Value) -> _Place:
    layout = dtype_of(owner.item)
    address = builder.gep(row, [builder.mul(index, _WORD(layout.itemsize))], inbounds=True)
    return _Place(owner, address, owner.item, f"an item of {layout.name}")


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = Pointer

    def generic_resolve(self, owner: Pointer, name: str) -> types.Type:
        return owner.type_of(fields_of(owner.hint)[name])


@extending.lower_getattr_generic(Pointer)
def _get_field(
    context: BaseContext, builder: ir.IRBuilder, owner: Pointer, record: ir.Value, name: str
) -> ir.Value:
    place = _field_at(builder, owner, record, name)
    if is_pointer(place.hint):
        return _load(builder, place, _BYTE.as_pointer())
    return _read(context, builder, place)


@extending.lower_setattr_generic(Pointer)
def _set_field(
    context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Values, name: str
) -> None:
    owner, given = call.args
    _write(context, builder, _field_at(builder, owner, values[0], name), values[1], given)


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _Items(templates.AbstractTemplate):
    def generic(self, given: Sequence[types.Type], _: object) -> Signature | None:
        if not isinstance(row := given[0], Pointer):
            return None
        item = row.type_of(row.item)
        return types.none(row, types.int64, item) if given[2:] else item(row, types.int64)


@extending.lower_builtin(operator.getitem, Pointer, types.Integer)
def _get_item(
    context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Values
) -> ir.Value:
    return _read(context, builder, _item_at(builder, call.args[0], *values))


@extending.lower_builtin(operator.setitem, Pointer, types.Integer, types.Any)
def _set_item(context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Values) -> None:
    row, _, given = call.args
    _write(context, builder, _item_at(builder, row, *values[:2]), values[2], given)


@extending.unbox(Pointer)
def _from_address(_: Pointer, number: ir.Value, call: _UnboxContext) -> extending.NativeValue:
    return extending.NativeValue(call.pyapi.long_as_voidptr(number))


def _gives(function: Callable[..., object], result: types.Type | None) -> None:
    """Without a `result`, it gives the type of its first argument."""

    @templates.infer_global(function)
    class Call(templates.AbstractTemplate):
        def generic(self, given: Sequence[types.Type], _: object) -> Signature:
            return (result or given[0])(*map(types.unliteral, given))


_gives(copy, types.none)
_gives(rest_of, None)
_gives(bits, _Members())
_gives(how_many, types.int64)
_gives(lowest, types.int64)
_gives(high_word, types.uint64)


@extending.lower_builtin(copy, Pointer, Pointer)
def _copy(context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Values) -> None:
    size = min(dtype_of(each.hint).itemsize for each in call.args)
    cgutils.raw_memcpy(builder, *values, _WORD(size), 1)


@extending.lower_builtin(rest_of, Pointer, types.int64)
def _rest_of(_: BaseContext, builder: ir.IRBuilder, call: Signature, values: Values) -> ir.Value:
    return _item_at(builder, call.args[0], *values).address


@extending.lower_builtin(how_many, types.int64)
def _how_many(_: BaseContext, builder: ir.IRBuilder, __: Signature, values: Values) -> ir.Value:
    return builder.ctpop(values[0])


@extending.lower_builtin(lowest, types.int64)
def _lowest(_: BaseContext, builder: ir.IRBuilder, __: Signature, values: Values) -> ir.Value:
    return builder.cttz(values[0], cgutils.false_bit)


@extending.lower_builtin(high_word, types.uint64, types.uint64)
def _high_word(_: BaseContext, builder: ir.IRBuilder, __: Signature, values: Values) -> ir.Value:
    wide = ir.IntType(128)
    product = builder.mul(*(builder.zext(value, wide) for value in values))
    return builder.trunc(builder.lshr(product, wide(64)), _WORD)


@extending.lower_builtin(bits, types.int64)
def _bits(_: BaseContext, builder: ir.IRBuilder, __: Signature, values: Values) -> ir.Value:
    return builder.bitcast(cgutils.alloca_once_value(builder, values[0]), _BYTE.as_pointer())


@extending.lower_builtin("iternext", _Members)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_member(
    _: BaseContext,
    builder: ir.IRBuilder,
    __: Signature,
    values: Values,
    result: imputils._IternextResult,
) -> None:
    place = builder.bitcast(values[0], _WORD.as_pointer())
    left = builder.load(place)
    result.set_valid(builder.icmp_unsigned("!=", left, _WORD(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, _WORD(1))), place)
