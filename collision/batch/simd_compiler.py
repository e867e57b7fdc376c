"""Tells numba what each operation of `simd` is in LLVM's vector instructions.

LLVM can turn a loop into such instructions by itself, but does not for a loop as short as eight.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from . import simd

_VECTOR = ir.VectorType(ir.DoubleType(), simd.WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")


def teach_lanes() -> None:
    register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
    _teach(simd.load, (types.Array, types.Integer, types.Integer), _LANES, _load)
    _teach(simd.gather, (types.Array, types.Integer, types.Integer), _LANES, _gather)
    _teach(simd.first_lane, (types.Integer,), types.int64, _first_lane)
    _teach(simd.mask, (types.Integer,), types.int64, lambda _, __, ___, values: values[0])  # `<=` has made it already
    _teach(abs, (_LanesType,), _LANES, _absolute)
    _teach(operator.neg, (_LanesType,), _LANES, lambda _, code, __, values: code.fneg(*values))
    _teach(operator.getitem, (_LanesType, types.Integer), types.float64, _one_lane)
    _teach_pairwise(operator.add, _LANES, lambda code, a, b: code.fadd(a, b))
    _teach_pairwise(operator.sub, _LANES, lambda code, a, b: code.fsub(a, b))
    _teach_pairwise(operator.mul, _LANES, lambda code, a, b: code.fmul(a, b))
    _teach_pairwise(simd.greater, _LANES, lambda code, a, b: code.select(code.fcmp_ordered(">", a, b), a, b))
    _teach_pairwise(simd.lesser, _LANES, lambda code, a, b: code.select(code.fcmp_ordered("<", a, b), a, b))
    _teach_pairwise(operator.le, types.int64, lambda code, a, b: _mask(code, code.fcmp_ordered("<=", a, b)))


def _teach(function: Callable[..., Any], takes: tuple[Any, ...], gives: Any, write: Callable[..., Any]) -> None:
    """Say which types a function takes and gives, and how to write its code."""

    def of_one(a: Any) -> Any:
        return gives if isinstance(a, takes[0]) else None

    def of_two(a: Any, b: Any) -> Any:
        return of_one(a) if isinstance(b, takes[1]) else None

    def of_three(a: Any, b: Any, c: Any) -> Any:
        return of_two(a, b) if isinstance(c, takes[2]) else None

    type_callable(function)(lambda _: (of_one, of_two, of_three)[len(takes) - 1])
    lower_builtin(function, *takes)(write)


def _teach_pairwise(function: Callable[..., Any], gives: Any, write: Callable[..., Any]) -> None:
    """The second operand may be lanes, or one number for all of them."""

    def with_lanes(context: Any, code: Any, signature: Any, values: Any) -> Any:
        return write(code, *values)

    def with_number(context: Any, code: Any, signature: Any, values: Any) -> Any:
        return write(code, values[0], _vector_of(code, [values[1]] * simd.WIDTH))

    _teach(function, (_LanesType, _LanesType), gives, with_lanes)
    _teach(function, (_LanesType, types.Float), gives, with_number)


def _load(context: Any, code: Any, signature: Any, values: Any) -> Any:
    stored = ir.VectorType(context.get_data_type(signature.args[0].dtype), simd.WIDTH)
    loaded = code.load(code.bitcast(_address(context, code, signature, values), stored.as_pointer()), align=1)
    return loaded if stored == _VECTOR else code.fpext(loaded, _VECTOR)


def _gather(context: Any, code: Any, signature: Any, values: Any) -> Any:
    return _vector_of(code, [code.load(_address(context, code, signature, values, n)) for n in range(simd.WIDTH)])


def _address(context: Any, code: Any, signature: Any, values: Any, rows_down: int = 0) -> Any:
    """Of the number that the arguments (array, row, column) name, or of one below it."""
    kind = signature.args[0]
    row, column = (context.cast(code, values[n], signature.args[n], types.intp) for n in (1, 2))
    array = context.make_array(kind)(context, code, values[0])
    return cgutils.get_item_pointer(context, code, kind, array, [code.add(row, row.type(rows_down)), column])


def _vector_of(code: Any, numbers: list[Any]) -> Any:
    vector = _VECTOR(ir.Undefined)
    for lane, number in enumerate(numbers):
        vector = code.insert_element(vector, number, ir.IntType(32)(lane))
    return vector


def _absolute(context: Any, code: Any, signature: Any, values: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    return code.call(cgutils.get_or_insert_function(code.module, kind, f"llvm.fabs.v{simd.WIDTH}f64"), values)


def _one_lane(context: Any, code: Any, signature: Any, values: Any) -> Any:
    return code.extract_element(*values)


def _first_lane(context: Any, code: Any, signature: Any, values: Any) -> Any:
    return code.cttz(values[0], ir.IntType(1)(0))


def _mask(code: Any, truths: Any) -> Any:
    return code.zext(code.bitcast(truths, ir.IntType(simd.WIDTH)), ir.IntType(64))
