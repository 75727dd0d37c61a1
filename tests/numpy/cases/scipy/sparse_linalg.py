"""Sparse solvers. A run of a few steps must give SciPy's own iterate, and a whole one its info."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.sparse import linalg

from cases.scipy._versions import SINCE_SCIPY_1_18
from cases.scipy.sparse import thinned
from oracle import Array, Case, Draw, literal, script

TYPES = ["float64", "complex128", "float32", "complex64"]
L = "cupyx.scipy.sparse.linalg"
N = 24


def general(draw: Draw, dtype: str, m: int = N, n: int = N) -> Array:
    """Choose a sparse matrix of good condition."""
    x = np.where(draw.rng.random((m, n)) < 0.15, draw.array(dtype, (m, n)) / 3, 0)
    return (x + np.eye(m, n) * np.linspace(6, 14, n)).astype(dtype)


def hermitian(draw: Draw, dtype: str) -> Array:
    x = general(draw, dtype)
    return np.asarray(x + x.conj().T)


def on(code: str, oracle: Callable[..., object], *inputs: Array) -> Case:
    """Make a case in which A is the first input as a sparse matrix."""
    code = code if code.endswith(";") else f"r = {code};"
    return script(
        f"A = cupyx.scipy.sparse.csr_matrix (a); {code}",
        lambda a, *others: oracle(sp.csr_matrix(a), *others),
        *inputs,
    )


def spelt(keywords: dict[str, Any], inputs: list[Array]) -> str:
    return "".join(f", '{key}', {literal(value, inputs)}" for key, value in keywords.items())


def solved(name: str, a: Array, b: Array, form: str = "A", **keywords: Any) -> Case:
    inputs = [a, b]
    code = f"[x, info] = {L}.{name} ({form}, b{spelt(keywords, inputs)}); r = {{x, info}};"
    return on(code, lambda a, b, *_: list(getattr(linalg, name)(a, b, **keywords)), *inputs)


def iterated(draw: Draw, name: str, dtype: str) -> Iterator[Case]:
    a = hermitian(draw, dtype) if name in ("cg", "minres") else general(draw, dtype)
    b, x0 = draw.array(dtype, (N,)), draw.array(dtype, (N,))
    inverse = np.diag(1 / np.diag(a).real).astype(dtype)
    few: dict[str, Any] = {"maxiter": 2, "restart": 3} if name == "gmres" else {"maxiter": 3}
    yield solved(name, a, b, rtol=1e-12, **few)
    forms = ["a", "@(x) A * x", f"{L}.aslinearoperator (A)", "gather (A)"][
        : 3 + (dtype == "float64")
    ]
    yield solved(name, a, b[:, None], draw.choice(forms), x0=x0, M=inverse, rtol=1e-12, **few)
    if dtype not in TYPES[:2]:
        return
    yield solved(name, a, b)
    yield solved(name, a, b, "A", M=inverse, rtol=1e-9, **(few | {"maxiter": None}))
    yield solved(name, a, 0 * b, x0=x0)
    if name == "minres":
        yield solved(name, a, b, shift=20.5, maxiter=6)
        yield solved(name, a, b, M=-inverse)
        yield solved(name, np.triu(a), b, check=True)
    else:
        yield solved(name, a, b, rtol=0, atol=0.01)
        yield solved(name, a, b, x0="Mb", M=inverse)
    if dtype == "float64":
        yield solved(name, a[1:], b)
        yield solved(name, a, b[1:])
        for kind in ["x", "pr_norm", "legacy"] if name == "gmres" else [None]:
            yield called_back(name, a, b, few | ({"callback_type": kind} if kind else {}))


def called_back(name: str, a: Array, b: Array, keywords: dict[str, Any]) -> Case:
    def seen(a: Array, b: Array) -> Array:
        sums: list[float] = []
        getattr(linalg, name)(a, b, callback=lambda x: sums.append(np.sum(x)), **keywords)
        return np.array(sums)

    printing = "@(x) printf ('%.17g ', gather (cp.sum (x)))"
    code = (
        f"run = @() {L}.{name} (A, b, 'callback', {printing}{spelt(keywords, [])});"
        "r = cp.asarray (sscanf (evalc ('run ();'), '%f')');"
    )
    return on(code, seen, a, b)


def hard() -> Iterator[Case]:
    first, turn = np.eye(6)[0], np.roll(np.eye(6), 1, 0)
    for name in ["gmres", "bicgstab"]:
        yield solved(name, turn, first)
    yield solved("gmres", turn, first, restart=3, maxiter=4)
    yield solved("gmres", np.diag([1.0, 2, 3, 4, 5, 0]), first[::-1], maxiter=3)
    yield solved("cg", np.diag([1.0, -2, 3, -4, 5, 6]), np.ones(6))
    yield solved("cg", np.eye(6), first, maxiter=1)
    yield solved("cg", np.eye(6), first, atol=-1)
    for name in ["cg", "bicgstab", "gmres", "minres"]:
        yield solved(name, 2 * np.eye(6), np.arange(6))
        yield solved(name, np.eye(6), first, x0=first)
        yield solved(name, 2 * np.eye(1), np.ones(1))
        yield solved(name, np.eye(6), first * np.nan, maxiter=5)


def least_squares(a: Array, b: Array, **keywords: Any) -> Iterator[Case]:
    def outputs(a: Array, b: Array, *_: Array) -> list[object]:
        x, stop, steps, *norms, var = linalg.lsqr(a, b, **keywords)
        # The norm of A' * r can be mere rounding, so it is judged beside the others.
        return [x, [int(stop), int(steps)], np.array(norms, float), var]

    inputs = [a, b]
    code = (
        f"[o{{1:10}}] = {L}.lsqr (A, b{spelt(keywords, inputs)});"
        "r = {o{1}, [o{2:3}], cp.asarray([o{4:9}]), o{10}};"
    )
    yield on(code, outputs, *inputs)


def fitted(draw: Draw, dtype: str) -> Iterator[Case]:
    for m, n in [(30, 20), (20, 30), (N, N)]:
        a, b = general(draw, dtype, m, n), draw.array(dtype, (m,))
        yield from least_squares(a, b, atol=0.01, btol=0.01)
        x0 = draw.array(dtype, (n,))
        yield from least_squares(a, b, damp=2.5, iter_lim=4, calc_var=True, x0=x0)
    yield from least_squares(a, b, conlim=3)
    yield from least_squares(a.real, 0 * b.real)
    yield from least_squares(a, b[1:])


def direct(draw: Draw, dtype: str) -> Iterator[Case]:
    a = general(draw, dtype)
    b = draw.array(dtype, draw.choice([(N,), (N, 1), (N, 3)]))
    yield on(f"{L}.spsolve (A, b)", linalg.spsolve, a, b)
    yield on(f"{L}.spsolve (A, A.T).toarray ()", lambda a: linalg.spsolve(a, a.T).toarray(), a)
    yield on(f"feval ({L}.factorized (A), b)", lambda a, b: linalg.factorized(a)(b), a, b)
    lower, unit = draw.chance(0.5), draw.chance(0.5)
    yield on(
        f"{L}.spsolve_triangular (A, b, {int(lower)}, 'unit_diagonal', {int(unit)})",
        lambda a, b: linalg.spsolve_triangular(a, b, lower, unit_diagonal=unit),
        np.tril(a) if lower else np.triu(a),
        b,
    )
    yield on(f"{L}.matrix_power (A, 3).toarray ()", lambda a: (a @ a @ a).toarray(), a)
    order: Any
    for order, axis in [
        (draw.choice([None, "fro", 2]), None),
        (draw.choice([1, -1, np.inf, -np.inf]), draw.choice([None, (1, 0)])),
        (draw.choice([None, 1, 3, np.inf, -np.inf]), draw.choice([0, -1])),
    ]:
        # SciPy 1.17 leaves in float32 the norms of lines, which 1.18 takes in float64.
        of_lines = isinstance(axis, int) or order not in [None, "fro", 2]
        widens = of_lines and a.dtype == "float32" and not SINCE_SCIPY_1_18
        yield on(
            f"{L}.norm (A, {literal(order)}, {literal(axis)})",
            lambda a, order=order, axis=axis, widens=widens: linalg.norm(
                a.astype(float) if widens else a, order, axis
            ),
            a[2:],
        )


def eigen(a: Array, k: int, **keywords: Any) -> Case:
    def outputs(a: Array, *_: Array) -> object:
        found = linalg.eigsh(a, k, rng=0, **keywords)
        if not keywords.get("return_eigenvectors", True):
            return found
        w, v = found
        return [np.sort(w), v * w @ v.conj().T]

    inputs = [a]
    call = f"{L}.eigsh (A, {k}{spelt(keywords, inputs)})"
    if keywords.get("return_eigenvectors", True):
        call = f"[w, v] = {call}; r = {{w, (v .* w) * v'}};"
    return on(call, outputs, *inputs)


def singular(a: Array, k: int, **keywords: Any) -> Case:
    def outputs(a: Array) -> list[Array]:
        u, s, vh = linalg.svds(a, k, rng=0, **keywords)
        return [s, u * s @ vh]

    code = f"[u, s, vh] = {L}.svds (A, {k}{spelt(keywords, [])}); r = {{s, (u .* s) * vh}};"
    return on(code, outputs, a)


def spectra(draw: Draw) -> Iterator[Case]:
    definite = hermitian(draw, "float64")
    a, mass = definite - 19 * np.eye(N), np.diag(np.linspace(1, 2, N))
    for which in ["LM", "SM", "LA", "SA", "BE"]:
        yield eigen(a, draw.integer(1, 5), which=which)
        yield eigen(a, 3, which=which, return_eigenvectors=False)
    yield eigen(a, N - 1)
    yield eigen(a, 4, sigma=0.5, which=draw.choice(["LM", "LA", "SA"]))
    yield eigen(a, 3, sigma=0.5, return_eigenvectors=False)
    yield eigen(a, 3, M=mass, v0=np.ones(N))
    for mode in ["normal", "buckling", "cayley"]:
        yield eigen(definite, 3, M=mass, sigma=12.5, mode=mode)
    yield eigen(hermitian(draw, "complex128"), 2, which="LA")
    yield eigen(a.astype("float32"), 2, which="LA", return_eigenvectors=False)
    yield eigen(a, 3, which="LR")
    yield eigen(a, 3, ncv=3)
    yield eigen(a, 3, ncv=5, maxiter=1)
    for k in [0, N]:
        yield eigen(a, k)
        yield singular(a, k)
    for dtype in TYPES[:2]:
        m, n = draw.choice([(30, 20), (20, 30)])
        yield singular(general(draw, dtype, m, n), draw.integer(1, 4))
    code = f"{L}.svds (A, 2, 'return_singular_vectors', false)"
    yield on(code, lambda a: linalg.svds(a, 2, rng=0)[1], general(draw, "float32", 20, 30))
    yield singular(general(draw, "float64", 12, 15), 2, which="SM")


def operators(draw: Draw) -> Iterator[Case]:
    a, b = general(draw, "complex128", 4, 3), draw.array("complex128", (3, 2))
    made = f"P = {L}.LinearOperator ([4 3], @(x) A * x, 'rmatvec', @(x) A' * x);"
    for code, oracle in {
        "P * b": lambda p, b: p @ b,
        "P.matvec (b(:, 0))": lambda p, b: p.matvec(b[:, 0]),
        "P.rmatmat (P (b))": lambda p, b: p.rmatmat(p(b)),
        "b.T * P.T": lambda p, b: b.T @ p.T,
        "(2i * P - P / 4).H * (-P).dot (b)": lambda p, b: (2j * p - p / 4).H @ (-p).dot(b),
        "(P' * P) ^ 2 * b": lambda p, b: (p.H @ p) ** 2 @ b,
        "{P.shape, P.dtype}": lambda p, _: [p.shape, p.dtype],
        "P * b.T": lambda p, b: p @ b.T,
        "P * P": lambda p, _: p @ p,
    }.items():
        yield on(
            f"{made} r = {code};",
            lambda a, b, oracle=oracle: oracle(linalg.aslinearoperator(a), b),
            a,
            b,
        )


def drawn(draw: Draw) -> Iterator[Case]:
    for name in ["cg", "bicgstab", "gmres"]:
        for dtype in [*TYPES[:2], draw.choice(TYPES[2:])]:
            yield from iterated(draw, name, dtype)
    yield from iterated(draw, "minres", "float64")
    for dtype in TYPES[:2]:
        yield from fitted(draw, dtype)
    for dtype in TYPES[:3]:
        yield from direct(draw, dtype)
    yield from hard()
    yield from spectra(draw)
    yield from operators(draw)


def cases(draw: Draw) -> Iterator[Case]:
    for case in thinned(drawn(draw), 3):
        is_single = case.inputs[0].dtype.name in TYPES[2:]
        yield case.within(256 if is_single else 16384, of_largest=True)
