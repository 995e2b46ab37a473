"""A hint to the processor that doubles the speed of training on large, shuffled data.

It changes no result, and you need not read it to understand any model.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

STEPS_AHEAD = 6
CACHE_LINE = 64  # bytes


def prefetch(X: np.ndarray, visits: np.ndarray, epoch: int, step: int) -> None:
    """Start loading the row of `X` that is due a few steps from now. Plain Python does nothing."""


@overload(prefetch, inline="always", strict=False)
def _compiled_prefetch(X: Any, visits: Any, epoch: Any, step: Any) -> Callable:
    def hint(X: np.ndarray, visits: np.ndarray, epoch: int, step: int) -> None:
        row = visits[epoch, min(step + STEPS_AHEAD, visits.shape[1] - 1)]
        for offset in range(0, X.strides[0], CACHE_LINE):
            _load_soon(X.ctypes.data + row * X.strides[0] + offset)  # type: ignore[call-arg]

    return hint


@intrinsic
def _load_soon(_typing: Any, address: Any) -> tuple:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], signature)
        for_reading, keep_close, is_data = word(0), word(3), word(1)
        builder.call(
            function, [builder.inttoptr(arguments[0], pointer), for_reading, keep_close, is_data]
        )

    return types.void(types.int64), emit
