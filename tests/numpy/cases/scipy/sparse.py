"""Sparse matrices: how they are made, what they show, and their operators and subscripts."""

import os
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import scipy.sparse as sp

from oracle import Array, Case, Draw, Shape, literal, script

TYPES = ["float64", "float32", "complex128", "complex64", "bool"]
KINDS = ["csr_matrix", "csc_matrix", "coo_matrix", "csr_array", "csc_array", "coo_array"]
LISTS = {
    "csr": ["data", "indices", "indptr"],
    "csc": ["data", "indices", "indptr"],
    "coo": ["data", "row", "col"],
    "dia": ["data", "offsets"],
}
S = "cupyx.scipy.sparse"


def thinned(every: Iterator[Case], share: int) -> Iterator[Case]:
    """Keep one in `share` of the cases that have other numbers than float64, or with a seed all.

    Each dtype brings kernels of its own, which a GPU has to compile.
    """
    for k, case in enumerate(every):
        is_usual = all(x.dtype in ("float64", "int32") for x in case.inputs)
        if is_usual or k % share == 0 or "CPGPU_SEED" in os.environ:
            yield case


def scattered(draw: Draw, dtype: str, shape: Shape, *, edges: bool = False) -> Array:
    values = draw.array(dtype, shape, edges=edges)
    return np.where(draw.array("bool", shape) & (values != 0), values, False)


def shown(result: Any) -> object:
    """Give a sparse result as its format and elements. Integers are held as float64."""
    if not sp.issparse(result):
        return np.asarray(result) if isinstance(result, np.ndarray) else result
    dense = result.toarray()
    return [
        result.format.replace("bsr", "coo"),
        sp.isspmatrix(result),
        dense.astype("float64") if dense.dtype.kind in "iu" else dense,
    ]


def judged(code: str, oracle: Callable[..., Any], *inputs: Array, before: str = "") -> Case:
    """Make a case of an expression that gives a sparse matrix, or any other value."""
    show = f"if ({S}.issparse (r)) r = {{r.format, {S}.isspmatrix(r), r.toarray()}}; end;"
    return script(f"{before} r = {code}; {show}", lambda *x: shown(oracle(*x)), *inputs)


def on(kind: str, code: str, oracle: Callable[..., Any], *inputs: Array) -> Case:
    """Make a case in which A is the first input as a sparse matrix of this kind."""
    make = getattr(sp, kind)
    return judged(code, lambda a, *x: oracle(make(a), *x), *inputs, before=f"A = {S}.{kind} (a);")


def on_two(kinds: list[str], code: str, oracle: Callable[..., Any], a: Array, b: Array) -> Case:
    first, second = (getattr(sp, kind) for kind in kinds)
    before = f"A = {S}.{kinds[0]} (a); B = {S}.{kinds[1]} (b);"
    return judged(code, lambda x, y: oracle(first(x), second(y)), a, b, before=before)


def listed(code: str, form: str, oracle: Callable[..., Any], *inputs: Array) -> Case:
    """Make a case of everything that a matrix shows."""
    names = ["shape", "dtype", "nnz", "format", *LISTS[form]]

    def attributes(*arrays: Array) -> list[object]:
        matrix = oracle(*arrays)
        return [*(getattr(matrix, name) for name in names), matrix.toarray()]

    spelt = ", ".join(f"A.{name}" for name in names)
    return script(f"A = {code}; r = {{{spelt}, A.toarray()}};", attributes, *inputs)


def constructed(draw: Draw, kind: str, dtype: str) -> Iterator[Case]:
    make, name, form = getattr(sp, kind), f"{S}.{kind}", kind[:3]
    m, n = draw.integer(2, 5), draw.integer(2, 5)
    x, other = scattered(draw, dtype, (m, n)), draw.choice(TYPES[:4])
    yield listed(f"{name} (a)", form, make, x)
    yield listed(
        f"{name} ({{{m}, {n}}}, 'dtype', '{dtype}')", form, lambda: make((m, n), dtype=dtype)
    )
    target = draw.choice(["csr", "csc", "coo"])
    yield listed(f"{name} (a).to{target} ()", target, lambda a: make(a).asformat(target), x)
    turned = {"csr": "csc", "csc": "csr", "coo": "coo"}[form]
    yield listed(f"{name} (a).T", turned, lambda a: make(a).T, x)
    yield judged(
        f"{name} ({S}.csc_matrix (a), 'dtype', '{other}')",
        lambda a: make(sp.csc_matrix(a), dtype=other),
        x,
    )
    data = np.ones(9, bool) if dtype == "bool" else draw.array(dtype, (9,))
    row, col = (draw.rng.integers(0, length, 9, "int32") for length in (m, n))
    shape = draw.choice([None, (m + 1, n)])
    yield listed(
        f"{name} ({{a, {{b, c}}}}, {literal(shape)})",
        form,
        lambda a, b, c: make((a, (b, c)), shape),
        data,
        row,
        col,
    )
    if form != "coo":
        data[2] = 0
        yield listed(
            f"{name} ({{a, b, c}})",
            form,
            lambda *lists: make(lists),
            data,
            col,
            np.array([0, 4, 4, 7, 8], "int32"),
        )


def refused() -> Iterator[Case]:
    data, three = np.ones(3), np.arange(3, dtype="int32")
    for row in [three + 1, three - 1, three[:2]]:
        yield judged(
            f"{S}.coo_matrix ({{a, {{b, c}}}}, [3 3])",
            lambda a, b, c: sp.coo_matrix((a, (b, c)), (3, 3)),
            data,
            row,
            three,
        )
    for starts in [[1, 2, 3], [0, 2, 4], [0, 3]]:
        yield judged(
            f"{S}.csr_matrix ({{a, b, c}}, [2 3])",
            lambda *lists: sp.csr_matrix(lists, (2, 3)),
            data,
            three,
            np.array(starts),
        )
    yield judged(f"{S}.csr_matrix (a)", sp.csr_matrix, np.ones((2, 2, 2)))
    yield judged(f"{S}.csc_array (a)", sp.csc_array, data)
    yield judged(
        f"{S}.coo_matrix ({{a, {{a, a}}}})", lambda a: sp.coo_matrix((a, (a, a))), data[:0]
    )


def methods(draw: Draw, kind: str, dtype: str) -> Iterator[Case]:
    m, n = draw.integer(1, 5), draw.integer(2, 5)
    x = scattered(draw, dtype, (m, n))

    def method(name: str, *arguments: object, given: Array = x) -> Case:
        spelt = ", ".join(map(literal, arguments))
        return on(kind, f"A.{name} ({spelt})", lambda a: getattr(a, name)(*arguments), given)

    for name in ["todense", "conj", "copy", "transpose", "trace"]:
        yield method(name)
    for name in ["sum", "mean"]:
        yield method(name, draw.choice([None, 0, 1, -1, 2]))
    yield method("diagonal", draw.integer(-3, 3))
    yield method("astype", draw.choice(TYPES))
    yield method("reshape", draw.choice([(n, m), (-1, 1), (7, 7)]))
    yield on(kind, "A'", lambda a: a.conj().T, x)
    yield on(kind, "abs (A)", abs, x)
    yield on(kind, "A.imag", lambda a: a.imag, x)
    code = f"A = {S}.{kind} (a); [r{{1:2}}] = A.nonzero ();"
    yield script(code, lambda a: [k.astype("int32") for k in np.nonzero(a)], x)
    if dtype != "bool":
        yield method("power", draw.choice([2, 3, 0]))
        yield method(draw.choice(["sin", "tanh", "expm1", "arcsinh"])).within(64, of_largest=True)
        yield on(kind, "-A", lambda a: -a, x)
    if dtype[0] == "f":
        edged = scattered(draw, dtype, (m, n), edges=True)
        yield method(draw.choice(["max", "min"]), draw.choice([None, 0, 1]), given=edged)
        name, level = draw.choice(["maximum", "minimum"]), draw.choice([0.5, -0.5])
        code = f"A.{name} ({level}).toarray ()"
        yield on(kind, code, lambda a: getattr(a, name)(level).toarray(), x)


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    ".*": lambda a, b: a.multiply(b) if sp.issparse(a) else b.multiply(a),
    "./": lambda a, b: a / b,
    "!=": lambda a, b: a != b,
    "==": lambda a, b: a == b,
    ">": lambda a, b: a > b,
    "<=": lambda a, b: a <= b,
}


def operated(draw: Draw, kind: str, dtype: str) -> Iterator[Case]:
    m, n, k = draw.integer(2, 5), draw.integer(2, 5), draw.integer(1, 4)
    other = draw.choice([dtype, *TYPES[:4]])
    kinds = [kind, draw.choice(["csr", "csc", "coo"]) + kind[3:]]
    x, y = scattered(draw, dtype, (m, n)), scattered(draw, other, (m, n))
    is_real = "complex" not in dtype + other
    symbols = ["+", ".*", "!=", *(["-"] if dtype != "bool" else [])]
    for symbol in [*symbols, *([draw.choice(["==", ">", "<=", "./"])] if is_real else [])]:
        yield on_two(kinds, f"A {symbol} B", OPERATORS[symbol], x, y)
    symbol = draw.choice(symbols)
    operator = OPERATORS[symbol]
    dense = draw.array(other, draw.choice([(m, n), (n,), (m, 1)] if symbol != "!=" else [(m, n)]))
    yield on(kind, f"A {symbol} b", operator, x, dense)
    yield on(kind, f"b {symbol} A", lambda a, b: operator(b, a), x, dense)
    line = scattered(draw, other, draw.choice([(1, n), (m, 1)]))
    yield on_two(kinds, "A.multiply (B).toarray ()", lambda a, b: a.multiply(b).toarray(), x, line)
    factor = draw.choice([2.5, -3, 1.5j])
    yield on(kind, f"{literal(factor)} * A", lambda a: factor * a, x)
    yield on(kind, f"A / {literal(factor)}", lambda a: a / factor, x)
    yield on(kind, "A .* b", lambda a, b: a * b[()], x, draw.array(other, ()))
    if is_real:
        level = draw.choice([0, 0.5, -0.5])
        compare = draw.choice(["==", "!=", ">", "<="])
        yield on(kind, f"A {compare} {level}", lambda a: OPERATORS[compare](a, level), x)
    for shape in [(n,), (n, k)]:
        right = draw.array(draw.choice([other, "int8"]), shape)
        yield on(kind, draw.choice(["A * b", "A.dot (b)"]), lambda a, b: a @ b, x, right)
    left = draw.array(other, draw.choice([(m,), (k, m)]))
    yield on(kind, "b * A", lambda a, b: b @ a, x, left)
    yield on_two(kinds, "A * B", lambda a, b: a @ b, x, scattered(draw, other, (n, k)))


SUBSCRIPTS: dict[str, Any] = {
    "1, -1": (1, -1),
    "2": 2,
    ":, 1": np.s_[:, 1],
    "end, '1:'": np.s_[-1, 1:],
    "'::-1, 1:3'": np.s_[::-1, 1:3],
    "'..., ::2'": np.s_[..., ::2],
    "[2 0 2]": [2, 0, 2],
    ":, [3 1]": np.s_[:, [3, 1]],
    "[0 2], [1 3]": ([0, 2], [1, 3]),
    "[0; 2], [1 3]": ([[0], [2]], [1, 3]),
    "0, [1 3]": (0, [1, 3]),
    "[true false true], :": np.s_[np.array([True, False, True]), :],
    "'2:1'": np.s_[2:1],
    "3, 0": (3, 0),
    ":, [0 -5]": np.s_[:, [0, -5]],
}


def subscripted(draw: Draw, kind: str, spelt: str) -> Iterator[Case]:
    key, dtype = SUBSCRIPTS[spelt], draw.choice(TYPES)
    x = scattered(draw, dtype, (3, 4))
    yield on(kind, f"A({spelt})", lambda a: a[key], x)

    def written(a: Array, b: Array) -> object:
        a[key] = b
        return getattr(sp, kind)(a)

    is_valid = spelt not in ("3, 0", ":, [0 -5]")
    value = draw.array(dtype, x[key].shape if is_valid and draw.chance(0.6) else ())
    yield judged("A", written, x, value, before=f"A = {S}.{kind} (a); A({spelt}) = b;")


def vectors(draw: Draw) -> Iterator[Case]:
    v, x = scattered(draw, "float64", (4,)), scattered(draw, "float64", (4, 4))
    for kind in ["csr_array", "coo_array"]:
        yield on(kind, "2.5 * A.T", lambda a: 2.5 * a.T, v)
        yield on(kind, "A * b", lambda a, b: a @ b, v, draw.choice([v, x]))
        yield on(kind, "b * A", lambda a, b: b @ a, v, draw.choice([v, x]))
        yield on(kind, "A.sum (0)", lambda a: a.sum(0), v)
    yield on("csr_array", "A(2)", lambda a: a[2], v)
    yield on("csr_array", "A('1:')", lambda a: a[1:], v)
    yield on("csr_matrix", "A", lambda a: a, v)
    yield on_two(["csr_array"] * 2, "(B * A).toarray ()", lambda a, b: (b @ a).toarray(), v, x)


def function(name: str, *arguments: object, **keywords: object) -> Case:
    inputs: list[Array] = []
    pairs = [part for pair in keywords.items() for part in pair]
    spelt = ", ".join(literal(argument, inputs) for argument in [*arguments, *pairs])
    made = getattr(sp, name)
    return judged(f"{S}.{name} ({spelt})", lambda *_: made(*arguments, **keywords), *inputs)


def banded(draw: Draw) -> Iterator[Case]:
    for dtype in TYPES[:4]:
        form = draw.choice([None, "csr", "csc", "coo"])
        bands = draw.array(dtype, (3, 4))
        yield function("diags", [bands[0], bands[1, :3], bands[2, :2]], (0, 1, -2), format=form)
        yield function("diags_array", bands[0], offsets=draw.integer(-2, 2))
        yield function("spdiags", bands, (1, -2, 0), draw.integer(1, 5), draw.integer(2, 6), form)
        yield function("eye", 3, draw.integer(2, 4), draw.integer(-2, 2), dtype=dtype)
        yield function("identity", draw.integer(1, 4), dtype, form)
    bands = draw.array("float64", (3, 4))
    yield function("diags", (1.5, -2, 1), (-1, 0, 1), (4, 6))
    yield function("diags", bands, (0, 1, -1), (4, 4), "csr", "float32")
    yield function("diags", bands, (0, 1, 1))
    yield function("diags", bands, (0, 1))
    yield function("diags", bands[0], 0, (5, 5))
    yield function("spdiags", bands, (0, 1, 2))
    yield function("eye_array", 3, k=1, dtype="bool")
    yield function("eye", 0)
    yield function("eye", 2, format="none")
    for kind in ["dia_matrix", "dia_array"]:
        make = getattr(sp, kind)
        yield listed(
            f"{S}.{kind} ({{a, [1 -2 0]}}, [3 5])",
            "dia",
            lambda a, make=make: make((a, [1, -2, 0]), (3, 5)),
            bands,
        )
    yield listed(f"{S}.dia_matrix (a)", "dia", sp.dia_matrix, np.triu(bands)[:, :3])
    yield on("dia_matrix", "2.5 * A + A * A.T", lambda a: 2.5 * a + a @ a.T, bands[:, :3])


def joined(draw: Draw, dtype: str, other: str) -> Iterator[Case]:
    suffix = draw.choice(["_matrix", "_array"])
    kinds = [draw.choice(["csr", "csc", "coo"]) + suffix for _ in range(2)]
    x, y = scattered(draw, dtype, (3, 3)), scattered(draw, other, (3, 3))
    x[0, 1] = y[2, 0] = 1  # SciPy's product with a matrix of zeros is always float64
    yield on_two(kinds, f"{S}.kron (A, B, 'csr')", lambda a, b: sp.kron(a, b, "csr"), x, y)
    if x.dtype.kind != "b" and y.dtype == x.dtype:
        yield on_two(kinds, f"{S}.kronsum (A, B)", sp.kronsum, x, y)
    for name in ["hstack", "vstack", "block_diag"]:
        join = getattr(sp, name)
        yield on_two(kinds, f"{S}.{name} ({{A, B}})", lambda a, b, join=join: join([a, b]), x, y)
    name = "bmat" if suffix == "_matrix" else "block_array"
    blocks = draw.choice(["{A, []; B, A}", "{{A, []}, {B, A}}"])
    yield on_two(
        kinds, f"{S}.{name} ({blocks})", lambda a, b: getattr(sp, name)([[a, None], [b, a]]), x, y
    )
    side, k = draw.choice(["tril", "triu"]), draw.integer(-4, 4)
    yield on(kinds[0], f"{S}.{side} (A, {k})", lambda a: getattr(sp, side)(a, k), x)
    yield script(f"OUTPUTS = {S}.find (a);", sp.find, x)
    tests = ["issparse", "isspmatrix", *(f"isspmatrix_{form}" for form in LISTS)]
    spelt = ", ".join(f"{S}.{test}(A)" for test in tests)
    yield on(kinds[0], f"[{spelt}]", lambda a: [getattr(sp, test)(a) for test in tests], x)


def special(draw: Draw) -> Iterator[Case]:
    x = scattered(draw, "float64", (3, 4))
    for code, oracle in {
        "A + 1": lambda a: a + 1,
        "0 - A": lambda a: 0 - a,
        "A * A": lambda a: a @ a,
        "A + A.T": lambda a: a + a.T,
        "A * cp.ones (3)": lambda a: a @ np.ones(3),
        "A(A > 0)": lambda a: a[a > 0],
        "(A * A.T) ^ 3": lambda a: (a @ a.T) ** 3,
        "A.getcol (1)": lambda a: a.getcol(1),
        "A.count_nonzero ()": lambda a: int(a.count_nonzero()),
        "A ./ cp.arange (1, 5)": lambda a: a / np.arange(1, 5),
        f"{S}.hstack ({{A, A.T}})": lambda a: sp.hstack([a, a.T]),
        f"{S}.kronsum (A * A.T, A.T * A)": lambda a: sp.kronsum(a @ a.T, a.T @ a),
        f"{S}.bmat ({{A, A}})": lambda a: sp.bmat([[a, a]]),
        f"{S}.block_array ({{A; A}})": lambda a: sp.block_array([[a], [a]]),
        f"{S}.tril (A) + {S}.triu (A, 2)": lambda a: sp.tril(a) + sp.triu(a, 2),
    }.items():
        yield on("csr_matrix", code, oracle, x)
    for shape in [(0, 3), (3, 0), (2, 2), (1, 1)]:
        nothing = np.zeros(shape, "float32")
        yield listed(f"{S}.csr_matrix (a)", "csr", sp.csr_matrix, nothing)
        yield on("csc_array", "A * A.T + A * A.T", lambda a: a @ a.T + a @ a.T, nothing)
        yield on("csr_array", "A.sum (0)", lambda a: a.sum(0), nothing)
    edged = [scattered(draw, "float64", (5, 5), edges=True) for _ in range(2)]
    yield on_two(["csr_array"] * 2, "A .* B - A", lambda a, b: a * b - a, *edged)
    large = np.where(draw.rng.random((300, 700)) < 0.03, draw.array("float32", (300, 700)), 0)
    yield listed(f"{S}.csr_matrix (a)", "csr", sp.csr_matrix, large)
    yield on("csr_array", "A * b", lambda a, b: a @ b, large, draw.array("float32", (700,)))


def drawn(draw: Draw) -> Iterator[Case]:
    first = draw.integer(0, 4)
    for k, kind in enumerate(KINDS):
        dtype = TYPES[(first + k) % 5]
        yield from constructed(draw, kind, dtype)
        yield from methods(draw, kind, dtype)
        yield from operated(draw, kind, dtype)
    for spelt in SUBSCRIPTS:
        yield from subscripted(draw, draw.choice([k for k in KINDS if k[:3] != "coo"]), spelt)
    yield from joined(draw, "float64", "float64")
    yield from joined(draw, draw.choice(TYPES[1:]), draw.choice(TYPES))
    yield from vectors(draw)
    yield from banded(draw)
    yield from refused()
    yield from special(draw)


def cases(draw: Draw) -> Iterator[Case]:
    for case in thinned(drawn(draw), 3):
        yield case.within(max(case.ulps, 16), of_largest=True)
