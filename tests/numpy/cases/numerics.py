"""Differences and integrals, sets, covariances, histograms of grids, polynomials, and functions
that take a function."""

from collections.abc import Iterator

import numpy as np

from cases._breadth import ROUNDS, array_of, dtype_of
from oracle import Array, Case, Draw, call, script


def roughly(case: Case, ulps: float = 32) -> Case:
    return case.within(ulps, of_largest=True)


def calculus(draw: Draw) -> Iterator[Case]:
    shape = tuple(draw.integer(3, 5) for _ in range(draw.integer(1, 3)))
    x = array_of(draw, shape)
    axis = draw.integer(-x.ndim, x.ndim - 1)
    places = np.cumsum(draw.rng.integers(1, 4, shape[axis]))
    for order in (1, 2):
        yield roughly(call("gradient", x, edge_order=order))
        yield roughly(call("gradient", x, 0.3, axis=axis, edge_order=order))
        yield roughly(call("gradient", x, places, axis=axis, edge_order=order))
    yield roughly(call("gradient", array_of(draw, (2, 3)), 2, np.arange(3) / 2))
    yield call("gradient", array_of(draw, (2, 3)), edge_order=2)
    yield call("gradient", x, np.arange(7), axis=0)
    yield roughly(call("trapezoid", x, axis=axis))
    yield roughly(call("trapezoid", x, dx=0.25))
    yield roughly(call("trapezoid", x, places, axis=axis))
    yield roughly(call("trapezoid", x, draw.array("float32", shape), axis=axis))
    yield roughly(script("cp.trapz (a)", np.trapezoid, x))
    yield call("ediff1d", x)
    yield call("ediff1d", x, x.flat[0], draw.array(x.dtype.name, (2, 2)))
    phases = array_of(draw, shape, kinds="if")
    yield roughly(call("unwrap", phases, axis=axis))
    yield roughly(call("unwrap", phases, draw.choice([None, 4.5]), period=draw.choice([4, 5, 2.5])))


def long_gradients(draw: Draw) -> Iterator[Case]:
    """The ends of a large array are stored first."""
    x = draw.array("float64", (300, 250))
    yield call("gradient", x, 0.3, axis=0)
    yield roughly(call("gradient", x, np.arange(250) ** 1.5, axis=1, edge_order=2))


def sets(draw: Draw) -> Iterator[Case]:
    a = array_of(draw, draw.shape(0, 3), "int32", edges=True)
    b = draw.array(dtype_of(draw, "int32", a.dtype.kind), draw.shape(1, 3), edges=True)
    if a.dtype.kind == "c":  # which of several NaNs stays is open
        a, b = np.nan_to_num(a), np.nan_to_num(b)
    for name in ("union1d", "intersect1d", "setdiff1d", "setxor1d"):
        yield call(name, a, b)
    yield call("intersect1d", a, b, return_indices=True)
    for name in ("intersect1d", "setdiff1d", "setxor1d"):
        yield call(name, np.unique(a)[::-1], np.unique(b), assume_unique=True)
    yield script("cp.in1d (a, b)", lambda a, b: np.isin(a, b).ravel(), a, b)
    yield script("cp.msort (a)", lambda a: np.sort(a, 0), b)
    yield call("sort_complex", b)


def statistics(draw: Draw) -> Iterator[Case]:
    x, y = array_of(draw, (3, 6)), array_of(draw, (6,))
    counts, weights = draw.rng.integers(1, 4, 6), draw.rng.random(6)
    yield roughly(call("cov", x))
    yield roughly(call("cov", y, bias=True))
    yield roughly(call("cov", x.T, y, False, ddof=2))
    yield roughly(call("cov", x, fweights=counts, aweights=weights))
    yield roughly(call("cov", x, fweights=weights))
    yield roughly(call("cov", draw.array("float32", (2, 5)), dtype="float32"))
    yield roughly(call("corrcoef", x, y))
    yield roughly(call("corrcoef", y))
    edges = np.sort(array_of(draw, (4,), kinds="uif"))
    values = array_of(draw, draw.shape(), edges=True)
    for order in (edges, edges[::-1], edges[[1, 3, 0]], edges[:0]):
        yield call("digitize", values, order, draw.chance(0.5))
    points = array_of(draw, (300, 3), kinds="if")
    mass = draw.rng.random(300)
    yield roughly(call("histogramdd", points, (2, 3, 4)))
    yield roughly(call("histogramdd", points[:, 0], 3, weights=mass, density=True), 4096)
    yield roughly(call("histogramdd", points[:, :2], (np.array([-2, 0, 5]), 2), (None, (-1, 3))))
    yield call("histogramdd", points, (2, 3))
    across, down = points.T[:2]
    yield roughly(call("histogram2d", across, down, (2, 3), ((-2, 2), (0, 6)), True))
    yield roughly(call("histogram2d", across, down, np.array([-3.0, 0, 1, 4]), weights=mass))
    yield roughly(call("histogram2d", across[:0], down[:0], 2))


def by_parts(x: Array) -> Array:
    """Sort roots, so that rounding cannot reorder a conjugate pair."""
    return np.concatenate([np.sort(x.real), np.sort(x.imag)])


def polynomials(draw: Draw) -> Iterator[Case]:
    p, q = array_of(draw, (4,), kinds="ifc"), array_of(draw, (2,), kinds="ifc")
    x = array_of(draw, draw.shape(0, 2), kinds="ifc")
    for name in ("polyadd", "polysub", "polymul"):
        yield roughly(call(name, q, p))
    yield roughly(call("polyval", p, x))
    yield roughly(call("poly", p))
    yield roughly(call("poly", np.array([1 + 2j, 3, 1 - 2j])))
    yield roughly(call("poly", draw.array("float64", (3, 3))), 1000)
    sort = "r = cp.roots (a); r = cp.concatenate ({cp.sort(r.real), cp.sort(r.imag)});"
    for c in (
        draw.array("float64", (5,)),
        np.array([0, 1, -3, 2, 0]),
        np.zeros(2),
        np.array([3.0, 0]),
    ):
        yield roughly(script(sort, lambda a: by_parts(np.roots(a)), c), 1000)
    t, w = np.linspace(-1, 2, 9), draw.rng.random(9) + 0.5
    for y in (draw.array("float64", (9,)), draw.array("float64", (9, 2))):
        yield roughly(call("polyfit", t, y, 2, w=w), 1000)
        yield roughly(call("polyfit", t, y, 2, cov=draw.choice([True, "unscaled"])), 1000)
    yield roughly(
        script(
            "[r{1:4}] = cp.polyfit (a, b, 1, 'full', true);",
            lambda a, b: list(np.polyfit(a, b, 1, full=True)[:4]),
            t,
            w,
        ),
        1000,
    )
    yield call("polyfit", t, w[1:], 1)
    for code, oracle in {
        "(p * q - 2 * p ^ 2 + 1).coeffs": lambda p, q: (p * q - 2 * p**2 + 1).coeffs,
        "p(q).c": lambda p, q: p(q).c,
        "p([0.5 2])": lambda p, _: p([0.5, 2]),
        "(-p / 4).deriv (2).c": lambda p, _: (-p / 4).deriv(2).c,
        "p.integ (2, [1 2]).c": lambda p, _: p.integ(2, [1, 2]).c,
        "p{1}": lambda p, _: p[1],
        "[p.order, p == p, p != p]": lambda p, _: (p.order, 1, 0),
    }.items():
        yield roughly(
            script(
                f"p = cp.poly1d (a); q = cp.poly1d (b, true); r = {code};",
                lambda a, b, oracle=oracle: oracle(np.poly1d(a), np.poly1d(b, True)),
                np.r_[0, draw.array("float64", (3,))],
                draw.array("float64", (2,)),
            )
        )
    series = array_of(draw, (3, 2), kinds="ifc")
    yield roughly(call("polynomial.polynomial.polyvander", x, 3))
    yield roughly(call("polynomial.polynomial.polycompanion", p))
    for name in ("polyval", "polyvalfromroots"):
        yield roughly(call(f"polynomial.polynomial.{name}", x, series))
        yield roughly(call(f"polynomial.polynomial.{name}", q, series, False))
    padded = np.append(p, np.zeros(2, p.dtype))
    yield call("polynomial.polyutils.as_series", (padded, q))
    yield call("polynomial.polyutils.trimseq", padded)
    yield call("polynomial.polyutils.trimcoef", padded, draw.choice([0, 2.5, 99]))


def functional(draw: Draw) -> Iterator[Case]:
    x = array_of(draw, draw.shape(1, 3), kinds="if")
    axis = draw.integer(-x.ndim, x.ndim - 1)
    yield script(
        f"cp.apply_along_axis (@(v, k) v(k), {axis}, a, 0)",
        lambda a: np.apply_along_axis(lambda v: v[0], axis, a),
        x,
    )
    yield script(
        f"cp.apply_along_axis (@cp.diag, {axis}, a)",
        lambda a: np.apply_along_axis(np.diag, axis, a),
        x,
    )
    yield script(
        "cp.apply_over_axes (@cp.max, a, [0 -1])",
        lambda a: np.apply_over_axes(np.max, a, [0, -1]),
        x,
    )
    yield script(
        "cp.piecewise (a, {a < 1, a < -2}, {@(v, k) v .* k, 5, @(v, k) -v}, 2)",
        lambda a: np.piecewise(a, [a < 1, a < -2], [lambda v, k: v * k, 5, lambda v, _: -v], 2),
        x,
    )
    yield script("cp.piecewise (a, a > 0, {1})", lambda a: np.piecewise(a, [a > 0], [1]), x)


def cases(draw: Draw) -> Iterator[Case]:
    for _ in ROUNDS:
        for family in (calculus, sets, statistics, polynomials, functional):
            yield from family(draw)
    yield from long_gradients(draw)
