"""How widely cases are drawn. Each dtype brings kernels of its own, so a usual run takes few."""

import os

from oracle import DTYPES, Array, Draw, Shape

IS_WIDE = "CPGPU_SEED" in os.environ
ROUNDS = range(12 if IS_WIDE else 1)


def dtype_of(draw: Draw, usual: str = "float64", kinds: str = "buifc") -> str:
    """Choose `usual`, or with CPGPU_SEED any dtype of these kinds."""
    return draw.choice([name for name in DTYPES if name[0] in kinds]) if IS_WIDE else usual


def array_of(
    draw: Draw, shape: Shape, usual: str = "float64", kinds: str = "buifc", *, edges: bool = False
) -> Array:
    return draw.array(dtype_of(draw, usual, kinds), shape, edges=edges)
