"""Labels, distances and statistics of regions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from oracle import DTYPES, Array, Case, Draw, Shape, call

SUMS = ["sum_labels", "mean", "variance", "standard_deviation", "center_of_mass"]
EXTREMA = ["minimum", "maximum", "minimum_position", "maximum_position"]


def ndimage(name: str, /, *arguments: object, **keywords: object) -> Case:
    """Make a case. Where SciPy lists tuples of coordinates, one array has them."""
    case = call(f"scipy.ndimage.{name}", *arguments, **keywords)
    if not name.endswith(("_position", "_mass", "extrema")):
        return case

    def oracle(*_: Array) -> object:
        listed: Any = case.oracle()
        return tuple(map(np.array, listed)) if name == "extrema" else np.array(listed)

    return replace(case, oracle=oracle)


def mask(draw: Draw, shape: Shape, density: float) -> Array:
    return np.asarray(draw.rng.random(shape) < density)


def labelling(draw: Draw) -> Iterator[Case]:
    for dtype in ["bool", "uint8", "float32", "float16", "complex64"]:
        yield ndimage("label", draw.array(dtype, (4, 5), edges=True))
    for shape in [(), (0, 3), (700,), (1, 90), (90, 1), (70, 90), (9, 40, 11), (4, 3, 5, 4)]:
        for density in [0.3, 0.6, 1]:
            x = mask(draw, shape, density)
            structure = mask(draw, (3,) * len(shape), 0.25)
            yield ndimage("label", x)
            yield ndimage("label", x, np.ones((3,) * len(shape)))
            yield ndimage("label", x, structure=structure | np.flip(structure))
    dots = np.arange(300) % 2
    for output in ["int8", "uint8", "int64", "float32", "complex64"]:
        yield ndimage("label", dots, None, output)
    for structure in [np.ones(3), np.ones((3, 5))]:
        yield ndimage("label", np.eye(3), structure)


def distances(draw: Draw) -> Iterator[Case]:
    name = "distance_transform_edt"
    for dtype in ["int8", "float64", "complex64"]:
        yield ndimage(name, draw.array(dtype, (4, 5), edges=True))
    for shape in [(), (2, 0), (1500,), (1, 20), (17, 1), (150, 70), (9, 20, 18), (3, 4, 2, 5)]:
        for density in [0.5, 0.97, 0.999, 1]:
            x = mask(draw, shape, density)
            yield ndimage(name, x, return_indices=True).within(0)
            if x.size < 5000:
                spacing = [draw.choice([0.5, 1, 3]) for _ in np.atleast_1d(x).shape]
                yield ndimage(name, x, spacing, False, True)
                yield ndimage(name, x, sampling=draw.rng.random(len(spacing)) + 0.1)
    for shape in [(3, 1200), (9000, 2)]:  # with more levels of posts, and more tiers of bits
        yield ndimage(name, mask(draw, shape, 0.999), return_indices=True).within(0)
    yield ndimage(name, np.eye(4), 0.7)
    yield ndimage(name, np.eye(4), [1, 2, 3])
    yield ndimage(name, np.eye(4), return_distances=False)


def statistics(draw: Draw) -> Iterator[Case]:
    shape = (5, 6)
    labels = np.asarray(draw.rng.permutation(30).reshape(shape) % 5, "int32")
    index = np.array([3, 9, 1, 3, -2, 0])
    distinct = draw.rng.permutation(30).reshape(shape) + 1
    for name in SUMS + EXTREMA:
        for dtype in ["float64", draw.choice(["uint8", "int32", "float32"])]:
            x = (distinct / 1.5 if dtype[0] == "f" else distinct).astype(dtype)
            ulps = 2**30 if dtype == "float32" and name != "sum_labels" else 16
            for chosen in [(), (labels,), (labels, 2), (labels, 7), (labels, index)]:
                yield ndimage(name, x, *chosen).within(ulps)
        spoilt = np.where(distinct == 7, np.nan, distinct)
        yield ndimage(name, spoilt, labels, index).within(16)
        yield ndimage(name, spoilt).within(16)
        yield ndimage(name, np.zeros((0, 2)))
    for dtype in DTYPES:
        x = np.round(draw.array(dtype, shape)) if dtype != "bool" else distinct > 9
        yield ndimage("sum_labels", x, labels)
        yield ndimage("sum", x, labels, index)
    x = draw.rng.random(shape)
    for other in [labels > 1, labels * 1000 - 2000, labels / 2, labels.astype("uint8"), labels[0]]:
        yield ndimage("mean", x, other, np.array([1, 257, -2000, 0])).within(16)
    yield ndimage("mean", x, labels=labels, index=index.reshape(2, 3)).within(16)
    yield ndimage("mean", x, labels, [1, 2]).within(16)
    yield ndimage("mean", x, labels.T, [1, 2])
    yield ndimage("variance", x + 1j * x**2, labels).within(16)
    yield ndimage("maximum", distinct > 25, labels, index)
    yield call("scipy.ndimage.center_of_mass", x, labels, 1).within(16)
    yield call("scipy.ndimage.maximum_position", draw.array("int8", (3, 4, 5)))
    yield ndimage("extrema", x, labels, index)
    x = draw.rng.random((30, 40, 20))
    many = draw.rng.integers(0, 6000, x.shape)
    for name in SUMS + EXTREMA:
        yield ndimage(name, x, many, np.arange(1, 5001)).within(16, of_largest=True)


def cases(draw: Draw) -> Iterator[Case]:
    yield from labelling(draw)
    yield from distances(draw)
    yield from statistics(draw)
