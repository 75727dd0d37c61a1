"""Interpolation by splines."""

from collections.abc import Iterator

import numpy as np
import scipy

from oracle import DTYPES, Array, Case, Draw, Shape, call

MODES = ["constant", "grid-constant", "nearest", "reflect", "mirror", "wrap", "grid-wrap"]
REFLECTING = ["reflect", "grid-mirror"]
# For each order, the longest line on which the error of SciPy 1.17's prefilter exceeds rounding.
SHORT_LINE = [0, 0, 10, 13, 18, 21]


def can_judge(x: Array, order: int, *, reflects: bool) -> bool:
    """Tell if SciPy is right. Before 1.18 its prefilter misplaced one term of a reflected line."""
    is_old = np.lib.NumpyVersion(scipy.__version__) < "1.18.0"
    return not (is_old and reflects and any(2 <= n <= SHORT_LINE[order] for n in x.shape))


def ndimage(name: str, /, *arguments: object, **keywords: object) -> Case:
    """Make a case. Orders 0 and 1 sum the same terms in the same order as SciPy."""
    case = call(f"scipy.ndimage.{name}", *arguments, **keywords)
    return case.within(0.5) if keywords.get("order") in (0, 1) else case.within(64, of_largest=True)


def points(draw: Draw, shape: Shape, count: int) -> Array:
    """Choose points in and far around an array. Half lie on samples, or half way between."""
    chosen: Array = draw.rng.uniform(-0.3, 1.3, (len(shape), count)) * np.array(shape)[:, None]
    chosen[:, ::3] *= draw.rng.integers(-5, 6, chosen[:, ::3].shape)
    chosen[:, ::2] = np.round(2 * chosen[:, ::2]) / 2
    return chosen


def modes_and_orders(draw: Draw) -> Iterator[Case]:
    for mode in MODES:
        for order in range(6):
            for rank in [1, 2, draw.integer(3, 4)]:
                lengths = [draw.integer(1, 9 if rank < 4 else 4) for _ in range(rank)]
                x = draw.array("float64", tuple(lengths))
                at = points(draw, x.shape, 40)
                case = ndimage("map_coordinates", x, at, order=order, mode=mode, cval=1.5)
                # A quintic's coefficients can be 7.5 times the data for each axis, and then cancel.
                if can_judge(x, order, reflects=mode in REFLECTING):
                    yield case.within(512, of_largest=True) if rank > 2 and order > 3 else case
            x = draw.array("float64", (draw.integer(2, 9), draw.integer(2, 9)))
            prefilter = draw.chance(0.8)
            options = {"order": order, "mode": mode, "cval": -2.5, "prefilter": prefilter}
            maps = [
                ndimage("shift", x, [draw.choice([-1.5, 0.3, 12]), 0.5], **options),
                ndimage("zoom", x, [1.7, 0.5], grid_mode=draw.chance(0.5), **options),
                ndimage("affine_transform", x, draw.rng.normal(size=(2, 2)), 1.25, **options),
            ]
            case = ndimage("rotate", x, draw.rng.uniform(-400, 400), **options)
            if can_judge(x, order, reflects=prefilter and mode in REFLECTING):
                yield from maps
                yield case.within(256, of_largest=True)


def filters(draw: Draw) -> Iterator[Case]:
    for mode in [*MODES, "grid-mirror"]:
        for order in range(2, 6):
            shape = draw.choice([(2, 3), (5, 1, 4), (96, 17), (3, 130), (300,)])
            x = draw.array("float64", shape)
            if can_judge(x, order, reflects=mode in [*REFLECTING, "nearest"]):
                yield ndimage("spline_filter", x, order, mode=mode)
    for order in range(-1, 7):
        yield ndimage("spline_filter1d", draw.array("int16", (4, 5, 3)), order, draw.integer(-3, 2))
    for bad in [np.nan, np.inf]:
        x = draw.array("float64", (3, 200))
        x[1, 150] = bad
        yield ndimage("spline_filter1d", x, mode="reflect")
    x = draw.array("float32", (5, 6))
    yield ndimage("spline_filter", x, 3, "float32", "wrap")
    yield ndimage("spline_filter", x, output="int32")
    yield ndimage("spline_filter", draw.array("complex64", (4, 3)))
    yield ndimage("spline_filter", np.array(2.5))
    yield ndimage("spline_filter", np.zeros((0, 3)))
    yield ndimage("spline_filter", x, 1)
    yield ndimage("spline_filter1d", x, axis=2)


def types(draw: Draw) -> Iterator[Case]:
    for dtype in DTYPES:
        x = draw.array(dtype, (5, 6), edges=dtype[-2:] != "64" or dtype[0] in "fc")
        yield ndimage("shift", x, [0.5, -0.25], order=1, cval=3.5)
        yield ndimage("zoom", draw.array(dtype, (5, 6)), 1.6, mode="grid-constant", cval=2.5)
        if dtype != "bool":
            yield ndimage("zoom", 60 * draw.array("float64", (5, 6)), 1.5, dtype, order=1)
    z = draw.array("complex128", (4, 5))
    yield ndimage("shift", z, 1.5, cval=1 - 2j, output="complex64")
    yield ndimage("shift", z, 1.5, output="float64")
    yield ndimage("zoom", z, 2, grid_mode=True, mode="nearest")
    for dtype in ["float32", "int8", "complex64"]:
        yield ndimage("map_coordinates", z.real, draw.array(dtype, (2, 3, 4)))
    for mode in MODES[:2]:
        at = np.array([[np.nan, np.inf, -np.inf, 1e30, -1e-17, 3]])
        yield ndimage("map_coordinates", np.arange(4.0), at, order=1, mode=mode, cval=7)


def shapes(draw: Draw) -> Iterator[Case]:
    x = draw.array("float64", (7, 10))
    volume = draw.array("float32", (5, 6, 4))
    for angle in [0, 30, 45, 60, 90, -90, 135, 180, 270, 450]:
        yield ndimage("rotate", x, angle, order=0, reshape=draw.chance(0.5))
    for axes in [(0, 1), (2, 0), (-1, 1), (0, 3), (1,)]:
        yield ndimage("rotate", volume, 25, axes, mode="nearest")
    matrix = np.array([[0.9, 0.2, 1], [-0.3, 1.1, 0.5], [0, 0, 1]])
    for given in [matrix, matrix[:2], matrix[0, :2], matrix.T, matrix[:, :2], np.eye(4)]:
        yield ndimage("affine_transform", x, given, [0.5, 2], (9, 4))
    yield ndimage("affine_transform", volume, matrix, 0.5, None, "float64", 1, "mirror")
    yield ndimage("affine_transform", volume, matrix[:, :2], output_shape=(5, 5))
    yield ndimage("affine_transform", x, draw.rng.random((2, 4)), output_shape=(2, 3, 2, 3))
    yield ndimage("zoom", draw.array("float64", (3, 2, 4, 3)), [2, 1, 0.5, 1.5])
    for factor in [1, 0.1, 0, 0.25, -1, [1, 2, 3]]:
        yield ndimage("zoom", x, factor)
    yield ndimage("zoom", x, 1, prefilter=False)
    yield ndimage("shift", np.zeros((0, 3)), 1)
    yield ndimage("map_coordinates", np.zeros(0), np.ones((1, 2)), order=1, cval=3)
    yield ndimage("map_coordinates", x, np.ones((2, 0)))
    for at in [np.ones(2), np.ones((3, 2))]:
        yield ndimage("map_coordinates", x, at)
    yield ndimage("shift", x, 1, order=6)
    yield ndimage("shift", x, 1, mode="edge")
    yield ndimage("shift", x, 1, oder=1)
    yield ndimage("shift", np.array(1.5), 1)
    yield ndimage("rotate", np.ones(3), 1)
    cube = draw.array("float64", (12, 11, 10))
    for order in range(6):
        yield ndimage("affine_transform", cube, matrix, 1.5, (6, 7, 8), order=order)
    large = draw.array("float32", (110, 100))
    yield ndimage("rotate", large, 17)
    yield ndimage("zoom", large, [0.6, 1.4], order=1)
    yield ndimage("shift", draw.array("float64", (700,)), 3.3, mode="grid-wrap")


def cases(draw: Draw) -> Iterator[Case]:
    yield from modes_and_orders(draw)
    yield from filters(draw)
    yield from types(draw)
    yield from shapes(draw)
