"""Single-instruction operations on 64-bit words."""

from typing import Any

from numba import types
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic

__all__ = ["count_ones", "leading_zeros", "trailing_zeros"]


@intrinsic
def count_ones(context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, values: builder.ctpop(values[0])
