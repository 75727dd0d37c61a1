"""Distances between points."""

from collections.abc import Iterator

import numpy as np

from oracle import Case, Draw, call

OF_NUMBERS = "euclidean sqeuclidean cityblock chebyshev cosine correlation canberra braycurtis"
OF_SETS = "hamming jaccard dice rogerstanimoto russellrao sokalsneath yule"


def cdist(*arguments: object, **keywords: object) -> Case:
    return call("scipy.spatial.distance.cdist", *arguments, **keywords).within(64, of_largest=True)


def metrics(draw: Draw) -> Iterator[Case]:
    x, y = draw.array("float64", (5, 4)), draw.array("float64", (3, 4))
    p, q = draw.array("bool", (5, 4)), draw.array("bool", (3, 4))
    p[0] = q[0] = False
    w = np.array([0.5, 0, 2, 1.25])
    for name in OF_NUMBERS.split():
        yield cdist(x, y, name)
        yield cdist(x, y, metric=name, w=w)
    for name in OF_SETS.split():
        yield cdist(p, q, name)
        yield cdist(p, q, name, w=w)
    for power in [1, 2, 3, 0.5, np.inf]:
        yield cdist(x, y, "minkowski", p=power)
    yield cdist(x, y, "m", p=3, w=w)
    yield cdist(np.round(x / 3), np.round(y / 3), "hamming")
    yield cdist(abs(x), abs(y) * (y > -1), "jensenshannon")
    yield cdist(x, y, "seuclidean")
    yield cdist(x, y, "seuclidean", V=w + 1)
    yield cdist(x, y, "mahalanobis").within(4096, of_largest=True)
    yield cdist(x, y, "mahalanobis", VI=x.T @ x)
    yield cdist(x, y, "mahalanobis", VI=np.diag(w))
    odd = np.array([[0, 0], [np.inf, 1], [1, np.nan], [3, 4]])
    for name in ["euclidean", "cityblock", "cosine", "hamming"]:
        yield cdist(odd, odd[[0, 3]], name)


def sizes(draw: Draw) -> Iterator[Case]:
    x, y = draw.array("float64", (197, 35)), draw.array("float64", (170, 35))
    for name in ["euclidean", "cityblock", "chebyshev", "canberra"]:
        yield cdist(x, y, name)
    yield cdist(x, y, w=abs(x[0]))
    yield cdist(x > 0, y > 0, "hamming")
    # A product of the points would leave no digit of these distances.
    yield cdist(1e9 + x[:4], 1e9 + y[:3]).within(16)
    for dtype in ["float32", "uint8"]:
        yield cdist(draw.array(dtype, (3, 2)), draw.array(dtype, (4, 2)))
    for rows, columns, depth in [(1, 3, 2), (3, 1, 1), (1, 1, 2), (0, 3, 2), (1, 0, 2), (2, 2, 0)]:
        yield cdist(x[:rows, :depth], y[:columns, :depth])
    for count in [1, 2, 6]:
        yield call("scipy.spatial.distance.pdist", x[:count, :3], "cityblock").within(16)


def refusals(draw: Draw) -> Iterator[Case]:
    x = draw.array("float64", (3, 2))
    yield cdist(x, x.T)
    yield cdist(x[0], x)
    yield cdist(x, x, "nearness")
    yield cdist(x, x, p=3)
    yield cdist(x, x, w=np.array([1.0, -1]))
    yield cdist(x, x, w=np.ones(3))
    yield cdist(x[:1], x[1:2], "mahalanobis")


def cases(draw: Draw) -> Iterator[Case]:
    yield from metrics(draw)
    yield from sizes(draw)
    yield from refusals(draw)
