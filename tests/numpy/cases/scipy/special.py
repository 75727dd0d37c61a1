"""The special functions."""

from collections.abc import Iterator

from oracle import Case, Draw, call


def cases(draw: Draw) -> Iterator[Case]:
    for dtype in ["float32", "float64"]:
        yield call("scipy.special.expit", draw.array(dtype, draw.shape(), edges=True))
