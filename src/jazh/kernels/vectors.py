"""Products of a vector and a small matrix. The compiler does not vectorise loops this short by itself."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from jazh.kernels.compiled import inline

LANES = 16


def padded(size: int) -> int:
    """The width that a row of `size` numbers needs for `add_product`."""
    return -(-size // LANES) * LANES


@inline
def add_product(total: np.ndarray, vector: np.ndarray, matrix: np.ndarray, rows: int, columns: int) -> None:
    """`total[:columns] += vector[:rows] @ matrix[:rows, :columns]`, with `columns` rounded up to LANES.

    All are float32. `total` and the rows of `matrix` are contiguous.
    """
    for column in range(0, columns, LANES):
        _add_lanes(total, vector, matrix, rows, column)


@intrinsic
def _add_lanes(context: Any, total: Any, vector: Any, matrix: Any, rows: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        arrays = [
            context.make_array(kind)(context, builder, value)
            for kind, value in zip((total, vector, matrix), values, strict=False)
        ]
        lanes, index = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)

        def row_of(array: Any, row: Any) -> Any:
            return cgutils.pointer_add(
                builder, array.data, builder.mul(row, builder.extract_value(array.strides, 0))
            )

        def lanes_at(row: Any) -> Any:
            return builder.bitcast(builder.gep(row, [values[4]]), lanes.as_pointer())

        running = cgutils.alloca_once_value(builder, builder.load(lanes_at(arrays[0].data), align=4))
        with cgutils.for_range(builder, values[3]) as loop:
            factor = builder.insert_element(
                lanes(ir.Undefined), builder.load(row_of(arrays[1], loop.index)), index(0)
            )
            factors = builder.shuffle_vector(factor, factor, ir.VectorType(index, LANES)(None))
            product = builder.fmul(factors, builder.load(lanes_at(row_of(arrays[2], loop.index)), align=4))
            builder.store(builder.fadd(builder.load(running), product), running)
        builder.store(builder.load(running), lanes_at(arrays[0].data), align=4)

    return types.void(total, vector, matrix, types.int64, types.int64), generate
