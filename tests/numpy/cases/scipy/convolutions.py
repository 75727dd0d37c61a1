"""The convolutions of scipy.signal."""

from collections.abc import Iterator

import numpy as np

from oracle import Case, Draw, Shape, call

FLOATS = ["float64", "float64", "float32", "complex128", "complex64"]
MODES = ["full", "same", "valid"]


def operands(draw: Draw, rank: int) -> tuple[Shape, Shape]:
    first = tuple(draw.integer(1, 7) for _ in range(rank))
    second = tuple(draw.integer(1, n + draw.chance(0.1)) for n in first)
    return (second, first) if draw.chance(0.3) else (first, second)


def signal(name: str, /, *arguments: object, **keywords: object) -> Case:
    return call("scipy.signal." + name, *arguments, **keywords).within(64, of_largest=True)


def general_cases(draw: Draw) -> Iterator[Case]:
    for name in ["convolve", "correlate"]:
        for mode in MODES:
            for method in ["auto", "direct", "fft"]:
                dtype = draw.choice([*FLOATS, "int16", "int32"])
                x, y = (draw.array(dtype, s) for s in operands(draw, draw.integer(1, 3)))
                yield signal(name, x, y, mode, method)
        x, y = draw.array("float64", (9,)), draw.array("float32", (4,))
        yield signal(name, x, y)
        yield signal(name, x[0], draw.array("complex64", ())).within(4)
        yield signal(name, x, y[None])
        yield signal(name, x, y[:0])
        yield signal(name, x, y, "other")
        yield signal(name, x, y, method="other")
        yield signal(name, x > 0, y > 0)
        x[4], y[1] = np.inf, 0
        yield signal(name, x, y, method="direct")
    for dtype in ["uint8", "int64"]:
        x, y = (draw.array(dtype, shape, edges=True) for shape in operands(draw, 2))
        yield signal("convolve", x, y, "same", "direct")
    x, y = draw.array("float64", (300, 230)), draw.array("float64", (4, 10))
    x[150, 99], y[1, 2] = np.nan, 0
    yield signal("convolve2d", x, y, "same")
    yield signal("correlate2d", x.T, y.T, "same")


def planar_cases(draw: Draw) -> Iterator[Case]:
    for name in ["convolve2d", "correlate2d"]:
        for mode in MODES:
            for boundary in ["fill", "wrap", "symm"]:
                dtype = draw.choice([*FLOATS, "int16"])
                x, y = (draw.array(dtype, shape) for shape in operands(draw, 2))
                yield signal(name, x, y, mode, boundary, draw.choice([0, 3]))
        x = draw.array("float64", (3, 4))
        yield signal(name, draw.array("complex128", (2, 2)), x + 1j, "valid")
        yield signal(name, x[0], x[0])
        yield signal(name, x, x, boundary="other")
        yield signal(name, x, x, fillvalue=1j)
        yield signal(name, x, x.T, "valid")


def spectral_cases(draw: Draw) -> Iterator[Case]:
    for name in ["fftconvolve", "oaconvolve"]:
        for mode in MODES * 2:
            first, second = operands(draw, draw.integer(1, 3))
            axes = None
            if draw.chance(0.5):
                axes = [int(k) for k in draw.rng.permutation(len(first))[: draw.integer(1, 2)]]
                second = tuple(
                    n if k in axes else draw.choice([1, first[k]]) for k, n in enumerate(second)
                )
            dtype = draw.choice([*FLOATS, "int16"])
            yield signal(name, draw.array(dtype, first), draw.array(dtype, second), mode, axes)
        x = draw.array("float32", (3, 4))
        yield signal(name, x, x[:0])
        yield signal(name, x, x[:2], axes=1)
        yield signal(name, x, x, axes=[])
        yield signal(name, draw.array("float64", (3000,)), draw.array("float64", (50,)), "same")


def cases(draw: Draw) -> Iterator[Case]:
    yield from general_cases(draw)
    yield from planar_cases(draw)
    yield from spectral_cases(draw)
    for mode in [*MODES, "other"]:
        for _ in range(4):
            yield signal("correlation_lags", draw.integer(1, 8), draw.integer(1, 8), mode)
        for first, second in [((9,), (3,)), ((4000,), (3000,)), ((40, 40), (9, 9))]:
            x, y = np.ones(first, "float32"), np.ones(second, "float32")
            yield signal("choose_conv_method", x, y, mode)
    for x in [np.full((30, 30), 2**40), np.full((30, 30), 2), np.full((30, 30), True)]:
        yield signal("choose_conv_method", x, x)
