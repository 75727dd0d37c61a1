"""Factorisations, solvers and norms, of single matrices and of stacks."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from oracle import Array, Case, Draw, Shape, call, script

TYPES = ["float64", "float32", "complex128", "complex64", "int32"]
STACKS: list[Shape] = [(), (2,), (3, 1, 7), (0, 2)]
ORDERS = [1, -1, 2, -2, np.inf, -np.inf]


def adjoint(x: Array) -> Array:
    return np.conj(x).swapaxes(-1, -2)


def conditioned(draw: Draw, dtype: str, shape: Shape) -> Array:
    """Choose matrices of full rank, whose rows need exchanging."""
    x: Array = draw.array(dtype, shape) + 40 * np.eye(shape[-2], shape[-1])
    return x[..., ::-1, :].astype(dtype)


def of_square(draw: Draw, dtype: str, stack: Shape, n: int) -> Iterator[Case]:
    x = conditioned(draw, dtype, (*stack, n, n))
    for name in ["det", "slogdet", "inv"]:
        yield call("linalg." + name, x)
    yield call("linalg.matrix_power", x, draw.integer(-3, 5))
    sides = draw.choice([(n,), (n, 2), (*stack, n, 3), (2, *(1 for _ in stack), n, 1)])
    yield call("linalg.solve", x, draw.array(draw.choice([dtype, "int8"]), sides))
    yield call("linalg.eigvalsh", x, draw.choice("LU"))
    upper = draw.chance(0.5)
    definite = x @ adjoint(x)
    unread = (np.tril(x, -1) if upper else np.triu(x, 1)).astype(dtype)
    yield call("linalg.cholesky", definite + unread, upper=upper)

    def restored(a: Array) -> list[Array]:
        w, v = np.linalg.eigh(a)
        return [w, v * w[..., None, :] @ adjoint(v)]

    code = "[w, v] = cp.linalg.eigh (a); r = {w, (v .* w('..., None, :')) * cp.conj(v).mT};"
    yield script(code, restored, x)

    def as_complex(a: Array) -> Array:
        """NumPy 2.5 always gives complex eigenvalues, where earlier versions give real ones."""
        return a.astype(np.result_type(a, np.complex64))

    def similar(a: Array) -> list[Array]:
        w, v = map(as_complex, np.linalg.eig(a))
        return [v * w[..., None, :] @ np.linalg.inv(v), np.linalg.norm(v, axis=-2)]

    code = (
        "[w, v] = cp.linalg.eig (a);"
        "r = {(v .* w('..., None, :')) * cp.linalg.inv(v), cp.linalg.norm(v, 'axis', -2)};"
    )
    if x.size < 100:
        yield script(code, similar, x)
        code = "cp.sum (cp.square (cp.linalg.eigvals (a)), -1)"
        yield script(code, lambda a: np.square(as_complex(np.linalg.eigvals(a))).sum(-1), x)


def of_any(draw: Draw, dtype: str, stack: Shape, m: int, n: int) -> Iterator[Case]:
    x = conditioned(draw, dtype, (*stack, m, n))
    yield call("linalg.svdvals", x)
    yield call("linalg.pinv", x)
    yield call("linalg.qr", x, draw.choice(["reduced", "complete", "r"]))
    yield call("linalg.matrix_norm", x, ord=draw.choice([*ORDERS, "fro", "nuc"]), keepdims=m > n)
    if x.size:
        yield call("linalg.matrix_rank", np.concatenate([x, x], -2))
    k, full = min(m, n), draw.chance(0.5)

    def restored(a: Array) -> list[Array]:
        u, s, vh = np.linalg.svd(a, full)
        return [s, u[..., :k] * s[..., None, :] @ vh[..., :k, :], adjoint(u) @ u, vh @ adjoint(vh)]

    code = (
        f"[u, s, vh] = cp.linalg.svd (a, {int(full)});"
        f"r = {{s, (u('..., :{k}') .* s('..., None, :')) * vh('..., :{k}, :'),"
        " cp.conj(u).mT * u, vh * cp.conj(vh).mT};"
    )
    yield script(code, restored, x)
    if not stack:
        yield call("linalg.lstsq", x, draw.array(dtype, draw.choice([(m,), (m, 2)])))


def norms(draw: Draw) -> Iterator[Case]:
    dtype = draw.choice([*TYPES, "bool", "uint8", "float16"])
    x = draw.array(dtype, draw.shape(0, 3))
    axis = draw.choice([None, 0, -1, (0, 1), (-1, 0)])
    order: Any = draw.choice([*ORDERS, 0, 3, 0.5])
    keep = draw.chance(0.3)
    if x.ndim:
        yield call("linalg.vector_norm", x, axis=axis, keepdims=keep, ord=order)
    yield call("linalg.norm", x, draw.choice([order, order, None, None, "nuc"]), axis, keep)


def special(draw: Draw) -> Iterator[Case]:
    singular = np.array([[1.0, 2], [2, 4]])
    oblong, vector = draw.array("float64", (2, 3)), np.array([1.0, 3])
    for name in ["det", "slogdet", "inv", "cholesky", "eigvalsh", "svdvals", "matrix_rank", "pinv"]:
        for x in [singular, np.stack([np.eye(2)] * 3 + [singular]), oblong, vector]:
            if x is not vector or name != "matrix_rank":
                yield call("linalg." + name, x)
        yield call("linalg." + name, singular.astype("float16"))
    yield call("linalg.det", np.diag([1e200, 1e200, -1e-200, 1e-200])).within(2000)
    yield call("linalg.slogdet", 1e300 * oblong[:, :2])
    yield call("linalg.inv", np.array([[1, np.nan], [np.nan, 1]]))
    yield call("linalg.solve", singular, vector)
    # Rounding can take Cholesky's method through this singular matrix.
    yield call("linalg.inv", np.array([[2, -1, -1], [-1, 1, 0], [-1, 0, 1]]))
    yield call("linalg.solve", np.eye(3), vector)
    yield call("linalg.solve", np.diag([1, 1e-30]), vector)
    yield call("linalg.lstsq", np.vstack([singular, singular]), np.arange(4.0))
    yield call("linalg.lstsq", np.diag([1, 0.01]), vector, 0.1)
    yield call("linalg.lstsq", np.diag([1, 0.01]), vector, -1)
    yield call("linalg.svd", oblong, compute_uv=False)
    yield call("linalg.qr", np.stack([np.zeros((2, 2)), np.eye(2), 1e200 * np.eye(2)[::-1]] * 3))
    yield call("linalg.qr", oblong, "other")
    yield call("linalg.matrix_power", singular, 1.5)
    yield call("linalg.matrix_power", singular > 1, 3)
    graded = np.stack([np.diag([4, 0.4, 0.04])] * 2)
    for keyword in ["tol", "rtol"]:
        yield call("linalg.matrix_rank", graded, **{keyword: np.array([0.2, 0.02])})
    for keyword in ["rcond", "rtol"]:
        yield call("linalg.pinv", graded, **{keyword: np.array([0.2, 0.02])})
    for name in ["svdvals", "eigvals"]:
        yield call("linalg." + name, singular * np.nan)


def of_tensors(draw: Draw, dtype: str) -> Iterator[Case]:
    x = conditioned(draw, dtype, (6, 6))
    yield call("linalg.tensorinv", x.reshape(2, 3, 6))
    yield call("linalg.tensorinv", x.reshape(6, 3, 2), ind=draw.choice([1, 1, 2, 0]))
    yield call("linalg.tensorsolve", x.reshape(3, 2, 2, 3), draw.array(dtype, (3, 2)))
    yield call("linalg.tensorsolve", x.T.reshape(2, 3, 6), draw.array(dtype, (6,)), axes=(1, 0))
    lengths = [draw.integer(1, 5) for _ in range(draw.integer(3, 6))]
    chain = [draw.array(dtype, pair) for pair in itertools.pairwise(lengths)]
    yield call("linalg.multi_dot", chain)
    yield call("linalg.multi_dot", [chain[0][0], *chain[1:-1], chain[-1][:, 0]])


def with_options(draw: Draw, dtype: str, stack: Shape) -> Iterator[Case]:
    x = conditioned(draw, dtype, (*stack, 3, 3))
    yield call("linalg.cond", x, draw.choice([None, *ORDERS, "fro", "nuc"]))
    yield call("linalg.qr", conditioned(draw, dtype, (*stack, 3, draw.integer(2, 4))), "raw")
    yield call("linalg.pinv", x, hermitian=True)
    yield call("linalg.svd", x, compute_uv=False, hermitian=True)
    yield call("linalg.matrix_rank", x, 1.5, draw.chance(0.8))


def drawn(draw: Draw) -> Iterator[Case]:
    for dtype in TYPES:
        for stack in STACKS:
            yield from of_square(draw, dtype, stack, draw.integer(1, 4))
            yield from of_any(draw, dtype, stack, draw.integer(1, 5), draw.integer(1, 4))
    for stack in STACKS[:2]:
        yield from of_square(draw, "float64", stack, 0)
        yield from of_any(draw, "float64", stack, 0, 2)
        yield from of_any(draw, "complex64", stack, 3, 0)
    for _ in range(40):
        yield from norms(draw)
    yield from special(draw)
    for dtype in TYPES:
        yield from of_tensors(draw, dtype)
        yield from with_options(draw, dtype, draw.choice(STACKS[:3]))
    for order in [None, 1, "fro"]:
        yield call("linalg.cond", np.stack([np.eye(2), np.zeros((2, 2)), np.diag([1.0, 0])]), order)
        yield call("linalg.cond", draw.array("float64", (3, 2)), order)
    yield call("linalg.cond", np.zeros((0, 0)))
    yield call("linalg.cond", np.array([[1, np.nan], [0, 1]]), 1)
    yield call("linalg.multi_dot", [np.eye(2), np.eye(3), np.eye(3)])


def cases(draw: Draw) -> Iterator[Case]:
    for case in drawn(draw):
        half = any(x.dtype == "float16" for x in case.inputs)
        yield case.within(max(case.ulps, 8 if half else 512), of_largest=True)
