"""Triangles, LU, the exponential and special matrices."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg

from cases.linalg import conditioned
from cases.scipy.sparse import thinned
from oracle import Array, Case, Draw, Shape, call, script

TYPES = ["float64", "float32", "complex128", "complex64", "int32", "int8"]
STACKS: list[Shape] = [(), (), (2,), (3, 2)]


def packed(x: Array) -> Case:
    """SciPy gives the factors of a stack in a list, which would stand for one cell."""
    return script(
        "OUTPUTS = cupyx.scipy.linalg.lu_factor (a);", lambda a: (*linalg.lu_factor(a),), x
    )


def solved(draw: Draw, dtype: str, stack: Shape, n: int) -> Iterator[Case]:
    x = conditioned(draw, dtype, (*stack, n, n)) if n < 9 else dominant(draw, dtype, n)[::-1]
    sides = draw.choice([(n,), (n, 3), (*stack, n, 2), (2, *(1 for _ in stack), n, 1)])
    b = draw.array(draw.choice([dtype, "float32", "complex64"]), sides)
    yield call(
        "scipy.linalg.solve_triangular",
        x[..., ::-1, :],
        b,
        trans=draw.choice([0, 1, 2, "N", "T", "C"]),
        lower=draw.chance(0.5),
        unit_diagonal=n < 9 and draw.chance(0.4),
    )
    trans = draw.integer(0, 2)
    lu, piv = linalg.lu_factor(x)
    yield script(
        f"cupyx.scipy.linalg.lu_solve ({{a, b}}, c, {trans})",
        lambda a, p, c: linalg.lu_solve((a, p), c, trans),
        lu,
        piv,
        b,
    )
    yield packed(x)
    # SciPy's exponential loses some digits at larger norms, so linalg.tst judges those.
    if "int" not in dtype:
        yield call("scipy.linalg.expm", x / max(30, 4 * n))
    elif n > 1:
        yield call("scipy.linalg.expm", x // 30)


def dominant(draw: Draw, dtype: str, n: int) -> Array:
    return (draw.array(dtype, (n, n)) + 4 * n * np.eye(n)).astype(dtype)


def factored(draw: Draw, dtype: str, stack: Shape) -> Iterator[Case]:
    x = conditioned(draw, dtype, (*stack, draw.integer(2, 5), draw.integer(2, 5)))
    yield packed(x)
    yield call("scipy.linalg.lu", x, **{draw.choice(["permute_l", "p_indices"]): draw.chance(0.7)})


def made(draw: Draw, dtype: str) -> Iterator[Case]:
    def some(*shape: int) -> Array:
        return draw.array(dtype, shape)

    for name in ["toeplitz", "hankel"]:
        yield call("scipy.linalg." + name, some(draw.integer(1, 4)))
        yield call("scipy.linalg." + name, some(3), draw.array("float32", (draw.integer(1, 5),)))
    yield call("scipy.linalg.toeplitz", some(2, 3), some(4))
    yield call("scipy.linalg.circulant", some(*draw.shape(1, 2, empty=False)))
    yield call("scipy.linalg.block_diag", some(2, 3), some(2), some(0, 2), draw.array("int32", ()))
    yield call("scipy.linalg.khatri_rao", some(2, 3), some(4, draw.choice([3, 3, 2])))
    if dtype[0] != "i":
        yield call("scipy.linalg.companion", some(draw.integer(1, 5)))


def special() -> Iterator[Case]:
    singular, vector = np.array([[1.0, 2], [0, 0]]), np.array([1.0, 3])
    spoilt = np.array([[1, np.inf], [0, 1]])
    for a in [singular, spoilt, np.eye(3), np.ones((2, 3)), vector]:
        yield call("scipy.linalg.solve_triangular", a, vector)
    yield call("scipy.linalg.solve_triangular", singular, vector, unit_diagonal=True)
    yield call("scipy.linalg.solve_triangular", spoilt, vector, lower=True, check_finite=False)
    yield call("scipy.linalg.solve_triangular", np.eye(2), np.ones((2, 0)))
    yield call("scipy.linalg.lu", singular)
    for a in [spoilt, np.zeros((0, 0))]:
        yield call("scipy.linalg.lu_factor", a)
    for a in [np.zeros((0, 0)), np.diag(vector), np.ones((2, 3)), vector[:1], singular > 0]:
        yield call("scipy.linalg.expm", a)
    for n in [0, 1, 6, 16]:
        yield call("scipy.linalg.hilbert", n)
        yield call("scipy.linalg.hadamard", n)
    yield call("scipy.linalg.companion", np.array([0.0, 1]))


def drawn(draw: Draw) -> Iterator[Case]:
    for dtype in TYPES:
        for stack in [(), draw.choice(STACKS[2:])]:
            yield from solved(draw, dtype, stack, draw.integer(1, 5))
        yield from factored(draw, dtype, draw.choice(STACKS))
    for dtype in ["float64", "complex64"]:
        yield from solved(draw, dtype, (), 150)
    for dtype in ["float64", draw.choice(TYPES[1:])]:
        yield from made(draw, dtype)
    yield from special()


def cases(draw: Draw) -> Iterator[Case]:
    for case in thinned(drawn(draw), 3):
        yield case.within(512, of_largest=True)
