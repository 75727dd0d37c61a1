"""The linear, rank and morphological filters of scipy.ndimage and scipy.signal."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import ndimage

from oracle import Array, Case, Draw, Shape, call, script

MODES = ["reflect", "constant", "nearest", "mirror", "wrap"]
REALS = ["uint8", "int16", "int32", "uint32", "int64", "float32", "float64"]
ORDERED = [*REALS, "bool", "int8", "uint16", "uint64"]
GREY = ["grey_erosion", "grey_dilation", "grey_opening", "grey_closing", "white_tophat"]
GREY += ["black_tophat", "morphological_gradient", "morphological_laplace"]
Options = dict[str, Any]


def nd(name: str, /, *arguments: object, **keywords: object) -> Case:
    return call(f"scipy.ndimage.{name}", *arguments, **keywords)


def image(draw: Draw, dtype: str, shape: Shape | None = None) -> Array:
    if shape is None:
        shape = tuple(draw.integer(2, 7) for _ in range(draw.choice([1, 2, 2, 2, 3, 4])))
    if np.dtype(dtype).kind in "iu":
        least = -60 if dtype.startswith("i") else 0
        return np.asarray(draw.rng.integers(least, 120, shape), dtype)
    return draw.array(dtype, shape)


def truths(draw: Draw, shape: Shape, share: float = 0.6) -> Array:
    """Choose a mask that has a true element."""
    chosen = np.asarray(draw.rng.random(shape) < share)
    chosen.flat[draw.integer(0, chosen.size - 1)] = True
    return chosen


def origin_in(draw: Draw, length: int) -> int:
    return draw.integer(-(length // 2), (length - 1) // 2)


def window(draw: Draw, x: Array) -> tuple[Shape, Options]:
    """Choose the shape of a window, and perhaps its axes and origin."""
    count, options = x.ndim, Options()
    if draw.chance(0.3):
        count = draw.integer(1, x.ndim)
        axes = sorted(draw.rng.permutation(x.ndim)[:count].tolist())
        options["axes"] = tuple(axis - x.ndim * draw.integer(0, 1) for axis in axes)
    shape = tuple(draw.integer(1, 4) for _ in range(count))
    if draw.chance(0.5):
        options["origin"] = tuple(origin_in(draw, length) for length in shape)
    return shape, options


def edges(draw: Draw, count: int = 0) -> Options:
    """Choose a mode, or now and then `count` of them, and perhaps a value and an output."""
    options: Options = {"mode": draw.choice(MODES), "cval": draw.choice([0, 3, 2.5, 100])}
    if count and draw.chance(0.3):
        options["mode"] = [draw.choice(MODES) for _ in range(count)]
    if draw.chance(0.25):
        options["output"] = draw.choice(["float32", "float64", "int32"])
    return options


def rounded(case: Case, x: Array, options: Options) -> Case:
    """Allow for the last bits of a Gaussian's weights, and the drift of SciPy's running sums."""
    return case.within(4 if options.get("output", x.dtype) == "float32" else 16, of_largest=True)


def linear(draw: Draw) -> Iterator[Case]:
    for dtype in [*ORDERED, "complex64", "complex128"]:
        for name in ["correlate", "convolve"]:
            x = image(draw, dtype)
            shape, options = window(draw, x)
            weights = draw.array(draw.choice(["float64", "int32", "complex128"]), shape)
            if dtype == "bool":
                weights = abs(weights)
            yield nd(name, x, weights, **options, **edges(draw)).within(0)
            line = draw.array("float64", (draw.integer(1, 9),))
            line = draw.choice([line, line + line[::-1], line - line[::-1]])
            options = {"axis": draw.integer(-x.ndim, x.ndim - 1), **edges(draw)}
            yield nd(name + "1d", x, line, origin=origin_in(draw, line.size), **options).within(0)
    for dtype in [*REALS, "complex64"]:
        x = image(draw, dtype)
        for name in ["sobel", "prewitt"]:
            yield nd(name, x, draw.integer(-1, x.ndim - 1), **edges(draw, x.ndim)).within(0)
        yield nd("laplace", x, **edges(draw, x.ndim)).within(0)
        shape, options = window(draw, x)
        options |= edges(draw, len(shape)) | {"cval": 3}
        if x.dtype.kind in "fc":
            options.pop("output", None)
        yield rounded(nd("uniform_filter", x, shape, **options), x, options)
        yield rounded(nd("uniform_filter1d", x, draw.integer(1, 12), 0, mode="wrap"), x, {})
    x = image(draw, "float64", (6, 5))
    x[2, 2], x[4, 0] = np.inf, np.nan
    yield nd("correlate", x, np.array([[1, 0, 1e-17], [0, 2, 0]])).within(0)
    yield nd("correlate1d", x, [1, 0, 2]).within(0)
    yield nd("correlate", image(draw, "complex128", (4, 5)), 1j * x[:2], None, "constant", 1 + 2j)
    yield nd("convolve1d", x[0], np.arange(23.0), mode="mirror")
    yield nd("convolve1d", x[:1], np.arange(5.0), 0, mode="mirror")
    yield nd("convolve", x[:2], np.ones((2, 3)), mode="grid-mirror")
    yield nd("laplace", x[:2], axes=(1,))


def gaussian(draw: Draw) -> Iterator[Case]:
    for dtype in ["float32", "float64", "float64", "complex128", "uint8", "int16"]:
        x = image(draw, dtype)
        options = edges(draw, x.ndim)
        options["output"] = "float64" if x.dtype.kind in "iu" else dtype
        sigma = tuple(draw.choice([0, 0.6, 1.5, 2.25]) for _ in range(x.ndim))
        order = tuple(draw.integer(0, 3) for _ in range(x.ndim))
        yield rounded(nd("gaussian_filter", x, sigma=sigma, **options), x, options)
        options["mode"] = "constant"
        yield rounded(nd("gaussian_filter", x, 0.7, order, **options), x, options)
        yield rounded(nd("gaussian_filter1d", x, 1.5, 0, 1, radius=2, **options), x, options)
        for name in ["gaussian_laplace", "gaussian_gradient_magnitude"]:
            yield rounded(nd(name, x, 0.8, truncate=2.5, **options), x, options)
            yield rounded(nd(name, x, 0.8, axes=(-1,), **options), x, options)
    x = image(draw, "uint8", (9, 8))
    yield nd("gaussian_filter", input=x, sigma=1.5)
    yield nd("gaussian_filter", x, (1, 20), radius=[2, None], axes=(1, 0))
    yield nd("gaussian_gradient_magnitude", x, 1)
    x = image(draw, "float32", (5, 6))
    yield script(
        "cupyx.scipy.ndimage.generic_gradient_magnitude (a, "
        "@(varargin) cupyx.scipy.ndimage.sobel (varargin{:}), 'mode', {'wrap', 'nearest'})",
        lambda a: ndimage.generic_gradient_magnitude(a, ndimage.sobel, mode=["wrap", "nearest"]),
        x,
    )
    yield script(
        "cupyx.scipy.ndimage.generic_laplace (a, @(x, k, o, m, c, w, varargin) "
        "cupyx.scipy.ndimage.correlate1d (x, w, k, o, m, c, varargin{:}), "
        "'extra_arguments', {[1 -2 1]}, 'extra_keywords', struct ('origin', 1))",
        lambda a: ndimage.generic_laplace(
            a,
            lambda x, k, o, m, c, w, origin: ndimage.correlate1d(x, w, k, o, m, c, origin),
            extra_arguments=([1, -2, 1],),
            extra_keywords={"origin": 1},
        ),
        x,
    )


def ranks(draw: Draw) -> Iterator[Case]:
    for dtype in ORDERED:
        x = image(draw, dtype)
        for name, first in [
            ("minimum_filter", ()),
            ("maximum_filter", ()),
            ("median_filter", ()),
            ("rank_filter", (draw.integer(-2, 2),)),
            ("percentile_filter", (draw.choice([0, 20, 62.5, 100, -30]),)),
        ]:
            shape, options = window(draw, x)
            # SciPy's rank filter of a vector ignores the holes of a footprint.
            if x.ndim > 1 and draw.chance(0.5):
                options |= {"footprint": truths(draw, shape), **edges(draw)}
            else:
                options |= {"size": shape, **edges(draw, len(shape) * (len(shape) > 1))}
            if dtype == "bool":
                options["cval"] = draw.integer(0, 1)
            yield nd(name, x, *first, **options)
        for name in ["minimum_filter1d", "maximum_filter1d"]:
            length = draw.integer(1, 9)
            options = {"origin": origin_in(draw, length), **edges(draw)}
            yield nd(name, x, length, draw.integer(-1, x.ndim - 1), **options)
        yield call("scipy.signal.medfilt", x, draw.choice([None, 3, 5]))
        yield call("scipy.signal.medfilt2d", image(draw, dtype, (6, 7)), (3, 5))
        yield call("scipy.signal.order_filter", image(draw, dtype, (5, 6)), np.eye(3), 1)
    for dtype in ["int8", "uint32", "int32", "float32", "float64"]:
        x = np.nan_to_num(draw.array(dtype, (9, 10), edges=True), posinf=np.inf, neginf=-np.inf)
        for length in [3, 5, 7, 8]:
            yield nd("rank_filter", x, draw.integer(1, length * length - 2), length)
        yield nd("maximum_filter", x, 2)
    yield nd("minimum_filter", image(draw, "uint8", (4, 5)), 3, mode="constant", cval=np.inf)
    yield nd("minimum_filter", image(draw, "uint8", (4, 5)), 3, mode="constant", cval=-1)
    yield nd("maximum_filter", image(draw, "int16", (4, 5, 6)), (2, 5), axes=(2, 0))


def grey(draw: Draw) -> Iterator[Case]:
    for name in GREY:
        for kind in ["size", "footprint", "structure", "both"]:
            x = image(draw, draw.choice(["uint8", "int16", "int64", "float32", "float64"]))
            shape, options = window(draw, x)
            if kind == "size":
                options["size"] = shape
            if kind in ("footprint", "both"):
                options["footprint"] = truths(draw, shape)
            if kind in ("structure", "both"):
                options["structure"] = abs(draw.array(draw.choice(["float64", "int32"]), shape))
            yield nd(name, x, **options, **edges(draw))
        yield nd(name, image(draw, "bool"), 2)
    yield nd("grey_dilation", image(draw, "uint32", (4, 5)), structure=np.eye(2))
    yield nd("grey_erosion", image(draw, "bool", (4, 5)), structure=np.eye(2))


def binary(draw: Draw) -> Iterator[Case]:
    for _ in range(8):
        x = image(draw, "bool")
        x = (x | image(draw, "bool", x.shape)).astype(draw.choice(["bool", "uint8", "float32"]))
        shape, options = window(draw, x)
        structure, mask = truths(draw, shape), truths(draw, x.shape, 0.8)
        # With its centre a structure converges.
        centred = structure.copy()
        origin = options.get("origin", (0,) * len(shape))
        centred[tuple(n // 2 + shift for n, shift in zip(shape, origin, strict=True))] = True
        more: Options = {"border_value": draw.integer(0, 1), "mask": draw.choice([None, mask])}
        for name in ["erosion", "dilation", "opening", "closing"]:
            count = draw.integer(1, 3)
            yield nd(f"binary_{name}", x, structure, count, brute_force=True, **options, **more)
        yield nd("binary_erosion", x, centred, 0, brute_force=True, **options, **more)
        yield nd("binary_dilation", x == 0, centred, -1, brute_force=True, **options, **more)
        yield nd("binary_propagation", x == 0, **more)
        yield nd("binary_fill_holes", x, axes=options.get("axes"))
        options["origin1"] = options.pop("origin", 0)
        yield nd("binary_hit_or_miss", x, structure, **options)
        yield nd("binary_hit_or_miss", x, structure, truths(draw, shape, 0.1), **options)
    x = image(draw, "bool", (6, 7))
    yield nd("binary_erosion", x, np.zeros((3, 3)))
    yield nd("binary_dilation", x, np.array([[1, 0, 0]]), 0)
    yield nd("binary_dilation", x, iterations=100)
    yield nd("binary_hit_or_miss", x, origin2=(1, 0))
    for rank, connectivity in [(0, 1), (1, 1), (2, 0), (2, 2), (3, 2), (4, 3)]:
        yield nd("generate_binary_structure", rank, connectivity)
    yield nd("iterate_structure", np.eye(3), 1)
    yield nd("iterate_structure", [1, 0, 1, 1], 2)
    yield nd("iterate_structure", truths(draw, (2, 3)), 3)
    yield nd("iterate_structure", truths(draw, (3, 3, 3), 0.2), 2, (1, 0, -1))


def large(draw: Draw) -> Iterator[Case]:
    """Several tiles each way, and windows that no tile holds."""
    for shape in [(4500,), (75, 70), (19, 21, 18), (3, 50, 45), (9, 10, 11, 5)]:
        x = image(draw, draw.choice(["uint8", "float32", "float64"]), shape)
        size, mode = (3, 4, 2, 1)[: len(shape)], draw.choice(MODES)
        yield nd("correlate", x, draw.array("float64", size), mode=mode).within(0)
        yield nd("correlate1d", x, np.hanning(11), draw.integer(0, x.ndim - 1), mode=mode).within(0)
        yield nd("median_filter", x, size, mode=mode)
        yield nd("maximum_filter", x, 6, mode=mode)
        # About the share at which paths begin to cross the array.
        mask = truths(draw, shape, [0.99, 0.62, 0.35, 0.25][len(shape) - 1])
        seeds = truths(draw, shape, 0.002)
        yield nd("binary_propagation", seeds, mask=mask)
        yield nd("binary_fill_holes", ~mask)
        slanted = np.ones((3,) * len(shape), bool)
        slanted[0] = False
        yield nd("binary_propagation", seeds, slanted, mask)
    for dtype in ["uint8", "float32", "float64", "uint64"]:
        x, sparse = image(draw, dtype, (60, 55)), truths(draw, (101, 99), 0.004)
        yield nd("correlate", x, sparse * 0.25, mode="wrap").within(0)
        yield nd("median_filter", x, footprint=sparse, mode="constant", cval=7)
        yield nd("minimum_filter", x, footprint=sparse)
    yield nd("minimum_filter1d", image(draw, "float32", (900, 3)), 301, 0, origin=40)
    yield nd("median_filter", image(draw, "float64", (2500,)), 61)
    yield nd("binary_erosion", truths(draw, (70, 80), 0.97), truths(draw, (7, 7)))
    for name, share, border in [("binary_erosion", 0.9, 1), ("binary_dilation", 0.1, 0)]:
        yield nd(
            name, truths(draw, (531, 4, 3), share), truths(draw, (4, 3, 2)), border_value=border
        )
    x, weights = image(draw, "float32", (9, 5, 4, 11)), draw.array("float64", (2, 3, 2, 3))
    yield nd("correlate", x, weights).within(0)


def unusual(draw: Draw) -> Iterator[Case]:
    x = image(draw, "float64", (4, 5))
    for empty_or_scalar in [x[:0], x[0, 0]]:
        yield nd("gaussian_filter", empty_or_scalar, 1)
        yield nd("minimum_filter", empty_or_scalar, 3)
        yield nd("binary_dilation", empty_or_scalar)
    yield nd("median_filter", x[:0], 3)
    yield nd("binary_fill_holes", x[:0])
    yield nd("correlate", x, np.ones(3))
    yield nd("correlate", x, np.ones((0, 3)))
    yield nd("correlate", x, x, origin=3)
    yield nd("correlate", x, x, mode="edge")
    yield nd("correlate", x, x, mode=["wrap", "wrap"])
    yield nd("correlate", x, x, cval=1j)
    yield nd("correlate", x, x, output="complex64")
    yield nd("correlate", x.astype("float16"), x)
    yield nd("correlate1d", x, x)
    yield nd("correlate1d", x, [1, 2], 2)
    yield nd("gaussian_filter", x, (1, 2, 3))
    yield nd("gaussian_filter", x, 1, -1)
    yield nd("gaussian_filter", x, 1, axes=(0, 0))
    yield nd("gaussian_filter1d", x, 0)
    yield nd("gaussian_filter1d", x, 1, radius=-1)
    yield nd("uniform_filter1d", x, 0)
    yield nd("minimum_filter", x)
    yield nd("minimum_filter", x, footprint=np.zeros((2, 2)))
    yield nd("minimum_filter", 1j * x, 2)
    yield nd("rank_filter", x, 9, 3)
    yield nd("rank_filter", x, 1.5, 3)
    yield nd("percentile_filter", x, 101, 3)
    yield nd("grey_erosion", x)
    yield nd("binary_erosion", x, np.ones(3))
    yield nd("binary_erosion", x, iterations=1.5)
    yield nd("binary_erosion", x, mask=x.T)
    yield call("scipy.signal.medfilt", x, 2)
    yield call("scipy.signal.medfilt2d", x[0])
    yield call("scipy.signal.order_filter", x, np.ones((2, 3)), 0)


def cases(draw: Draw) -> Iterator[Case]:
    for family in [linear, gaussian, ranks, grey, binary, large, unusual]:
        yield from family(draw)
