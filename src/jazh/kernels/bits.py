"""Operations that are one machine instruction each."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic

__all__ = ["count_ones", "leading_zeros", "prefetch", "trailing_zeros"]


@intrinsic
def count_ones(context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, values: builder.ctpop(values[0])


@intrinsic
def prefetch(context: Any, array: Any, row: Any) -> Any:
    """Start loading `array[row]` into the cache. A row past the end does no harm."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        fields = context.make_array(array)(context, builder, values[0])
        offset = builder.mul(values[1], builder.extract_value(fields.strides, 0))
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.gep(builder.bitcast(fields.data, pointer), [offset])
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind),
            [address, flag(0), flag(3), flag(1)],
        )

    return types.void(array, types.int64), generate
