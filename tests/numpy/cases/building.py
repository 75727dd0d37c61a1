"""Building arrays and indices, choosing among elements, and writing that gives a new array."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from cases._breadth import ROUNDS, array_of, dtype_of
from oracle import DTYPES, Array, Case, Draw, call, literal, script


def written(name: str, first: Array, *arguments: object, **keywords: object) -> Case:
    """Make a case of a function that in NumPy changes its first argument."""

    def oracle(*_: Array) -> Array:
        target = first.copy()
        getattr(np, name)(target, *arguments, **keywords)
        return target

    case = call(name, first, *arguments, **keywords)
    return Case(case.code, oracle, case.inputs)


def constant(value: object) -> Callable[..., object]:
    return lambda: value


def making(draw: Draw) -> Iterator[Case]:
    x = array_of(draw, draw.shape(), edges=True)
    for name in "asanyarray ascontiguousarray asfortranarray asarray_chkfinite".split():
        yield call(name, x)
    yield call("ascontiguousarray", np.float32(2.5), dtype="float64")
    yield call("require", x, "complex128", "CW")
    yield call("array", x, ndmin=3, order="F")
    yield call("diagflat", array_of(draw, draw.shape(0, 2)), draw.integer(-2, 2))
    yield call("tri", draw.integer(0, 4), draw.choice([None, 2, 5]), draw.integer(-2, 2), "int8")
    vector = array_of(draw, draw.shape(1, 1))
    yield call("vander", vector, draw.choice([None, 0, 3]), draw.chance(0.5)).within(16)
    shape = draw.shape(0, 3)
    yield call("indices", shape, dtype_of(draw, "int64", "if"))
    yield call("indices", draw.shape(1, 3), sparse=True)
    yield call("fromiter", (1, 2.5, 3), "float32", draw.integer(-1, 4))
    yield call("diag_indices", draw.integer(0, 3), draw.integer(1, 3))
    for name in ("tril", "triu"):
        yield call(f"{name}_indices", draw.integer(0, 4), draw.integer(-2, 2), draw.integer(0, 4))
        yield call(f"{name}_indices_from", array_of(draw, (3, 2)), draw.integer(-1, 1))
    yield call("diag_indices_from", array_of(draw, draw.choice([(2, 2, 2), (2, 3), (3,)])))
    yield call("ix_", np.array([2, 0]), draw.array("bool", (4,)))
    for mode in ("raise", "wrap", ("clip", "wrap")):
        subscripts = (draw.array("int32", (3,)) % draw.integer(3, 4), np.int64(2))
        yield call("ravel_multi_index", subscripts, (3, 4), mode, draw.choice("CF"))


def grids() -> Iterator[Case]:
    texts = ["0:3", ":2, 1:7:2", "-1:1:5j", "0:2, 0.:1:0.25", "3:0:-1, 0:1:1j, 1:2", "2:2, 0:3"]
    for text in texts:
        for name in ("mgrid", "ogrid"):
            yield Case(f"OUTPUTS = cp.{name} ('{text}');", constant(eval(f"np.{name}[{text}]")), [])
    yield script("[r{1:2}] = cp.mgrid ({0, 1, 0.5}, 1:3);", lambda: list(np.mgrid[0:1:0.5, 1:4]))
    yield script("cp.ogrid (cp.slice (1, 4))", lambda: np.ogrid[1:4])
    v, m = np.arange(3, dtype="int8"), np.ones((3, 2), "float32")
    yield script("cp.r_ (a, 5, a)", lambda a: np.r_[a, 5, a], v)
    yield script("cp.r_ (a, 0.5, '1:3', {0, 1, 3i})", lambda a: np.r_[a, 0.5, 1:3, 0:1:3j], v)
    for text in ("0,2", "1,2,0", "0,3,1", "-1,3,-2"):
        yield script(f"cp.r_ ('{text}', a, a)", lambda a, text=text: np.r_[text, a, a], v)
    yield script("cp.c_ (a, b, '4:7')", lambda a, b: np.c_[a, b, 4:7], v, m)
    yield script("cp.c_ (a, b.T)", lambda a, b: np.c_[a, b.T], v, m)
    yield script(
        "cp.astype (cp.ndindex (2, [1 3]), 'int')", lambda: np.array([*np.ndindex(2, 1, 3)]).T
    )
    yield script(
        "cp.fromfunction (@(i, j) 10 * i + j, [2 3], 'int')",
        lambda: np.fromfunction(lambda i, j: 10 * i + j, (2, 3), dtype=int),
    )
    yield script(
        "[r{1:2}] = cp.mask_indices (3, @cp.triu, 1);", lambda: list(np.mask_indices(3, np.triu, 1))
    )
    yield script(
        "cp.broadcast (a(':, None'), b).shape", lambda a, b: np.broadcast(a[:, None], b).shape, v, m
    )
    yield script("cp.asfarray (a)", lambda a: a.astype("float64"), v)
    yield script("cp.row_stack ({a, a})", lambda a: np.vstack([a, a]), v)
    yield script("a.flat", np.ravel, m)


def rearranging(draw: Draw) -> Iterator[Case]:
    x = array_of(draw, draw.shape(1, 3))
    axis = draw.integer(-x.ndim, x.ndim - 1)
    n = x.shape[axis]
    yield call("rollaxis", x, axis, draw.integer(-x.ndim - 1, x.ndim + 1))
    for name in ("hsplit", "vsplit", "dsplit"):
        yield call(name, x, draw.choice([1, 2, (1, 3)]))
    places = np.array([draw.integer(-n, n) for _ in range(3)])
    for obj in (draw.integer(-n, n), places, places[:1], places[:0], draw.array("bool", (n,))):
        yield call("delete", x, obj, axis)
        yield call("insert", x, obj, 7, axis)
    yield call("delete", x, (0, -1))
    yield call("insert", x, places, draw.array("uint8", (3,)))
    yield call("insert", x, 0, x.take([0] * (n > 0), axis).sum(axis, x.dtype), axis)
    yield call("insert", x, np.array([n]), x, axis)
    yield script("cp.delete (a, '::2', 0)", lambda a: np.delete(a, np.s_[::2], 0), x)
    yield script("cp.insert (a, '1::2', 1, 0)", lambda a: np.insert(a, np.s_[1::2], 1, 0), x)
    yield call("resize", x, draw.shape())
    thinned = x * (draw.rng.random(x.shape) < 0.3)
    yield call("trim_zeros", thinned, draw.choice(["fb", "f", "b"]), draw.choice([None, axis]))
    yield call("trim_zeros", np.zeros(3, x.dtype), "f")
    window = draw.integer(0, n + 1)
    yield call("lib.stride_tricks.sliding_window_view", x, window, axis)
    yield call("lib.stride_tricks.sliding_window_view", array_of(draw, (4, 3)), (2, 2))
    yield call("lib.stride_tricks.sliding_window_view", x, (2, 1), (axis, axis))
    flat = array_of(draw, (12,))
    yield call("lib.stride_tricks.as_strided", flat, (3, 2), (2 * flat.itemsize, flat.itemsize))


def choosing(draw: Draw) -> Iterator[Case]:
    x = array_of(draw, draw.shape(1, 3), edges=True)
    other = array_of(draw, x.shape[1:])
    mask = draw.array("bool", x.shape)
    picks = draw.array("int8", x.shape)
    for mode in ("raise", "wrap", "clip"):
        yield call("choose", picks % 3 if draw.chance(0.5) else picks, (x, other, 1), mode=mode)
    yield call("choose", draw.array("uint8", x.shape[1:]), x, mode="clip")
    yield call("compress", draw.array("bool", (draw.integer(0, 4),)), x, draw.choice([None, 0, -1]))
    yield call("extract", mask, x)
    yield call("select", (mask, picks > 0), (x, other), draw.choice([0, 2.5]))
    yield call("select", (mask, picks), (x, other))
    values = draw.array(x.dtype.name, draw.shape(0, 2))
    yield written("place", x, mask, values)
    yield written("putmask", x, mask, values)
    for mode in ("raise", "wrap", "clip"):
        yield written("put", x, draw.array("int16", (4,)), values, mode=mode)
    yield written("copyto", x, other, where=mask)
    yield written("copyto", x, draw.choice([1, 2.5, 300, True]))
    yield written("put_along_axis", x, np.argsort(picks, 0)[:1], other.astype(x.dtype), 0)
    for shape in [(7, 2), (2, 4), (2, 2, 2), (2, 3, 2)]:
        matrix = draw.array(x.dtype.name, shape)
        yield written("fill_diagonal", matrix, draw.array(x.dtype.name, (3,)), draw.chance(0.7))


def bits(draw: Draw) -> Iterator[Case]:
    x = array_of(draw, (*draw.shape(0, 2), 11), "int32", edges=True)
    axis, order = draw.choice([None, 0, -1]), draw.choice(["big", "little"])
    yield call("packbits", x, axis, bitorder=order)
    yield call("bitwise_count", x)
    packed = draw.rng.integers(0, 256, draw.shape(1, 3, empty=False), "uint8")
    yield call("unpackbits", packed, axis, draw.choice([None, 3, -3, 40]), order)
    for number in (0, -1, -128, draw.integer(-300, 300), 2**64 - 1, -(2**63)):
        yield call("binary_repr", number, draw.choice([None, 8, 64]))
        yield call("base_repr", number, draw.integer(2, 37), draw.integer(0, 2))


def types() -> Iterator[Case]:
    names = """cp.byte cp.short cp.intc cp.int_ cp.intp cp.longlong cp.ubyte cp.ushort cp.uintc
        cp.uint cp.uintp cp.ulonglong cp.half cp.single cp.double cp.csingle cp.cdouble"""
    for name in names.split():
        yield script(name, constant(np.dtype(getattr(np, name[3:]))))
    kinds = """cp.generic cp.number cp.integer cp.signedinteger cp.unsignedinteger cp.inexact
        cp.floating cp.complexfloating cp.float32"""
    for kind in kinds.split():
        answers = tuple(np.issubdtype(dtype, getattr(np, kind[3:])) for dtype in DTYPES)
        code = f"cellfun (@(d) cp.issubdtype (d, {kind}), {literal(DTYPES)})"
        yield script(code, constant(answers))
    for code in ["f4", "<i8", "?", "D", "h", "uint", "half", "nothing"]:
        yield call("dtype", code)
    numbers: list[Any] = [0, 255, 256, -128, -129, 2**40, 2**63, 0.5, 7e4 + 0.5, 1e300, 1j, True]
    for number in [*numbers, np.float32(1e9), np.zeros(2, "int16")]:
        yield call("min_scalar_type", number)
    for pair in [("float16", "float32"), ("int8", "float16"), ("complex64", "int8"), ("bool",)]:
        arrays = [np.zeros(2, dtype) for dtype in pair]
        yield script(
            f"cp.common_type ({', '.join('ab'[: len(pair)])})",
            lambda *a: np.dtype(np.common_type(*a)),
            *arrays,
        )
    for codes in ("fF", "dF", "il", "f"):
        yield call("mintypecode", codes)
    yield call("typename", "H")
    yield script("cp.euler_gamma", constant(np.euler_gamma))
    for value in (np.ones((2, 2), order="F"), np.ones((1, 2), "complex64"), 2.5, 1j):
        for name in ("iscomplexobj", "isrealobj", "isscalar"):
            yield call(name, value)
    yield call("isfortran", np.ones((2, 2), order="F"))
    yield call("isfortran", np.ones((1, 2), order="F"))
    for shape in [(2,), (1, 1), (3,)]:
        yield call("array_equiv", np.ones((3, 2)), np.ones(shape))


def cases(draw: Draw) -> Iterator[Case]:
    yield from grids()
    yield from types()
    for _ in ROUNDS:
        for family in (making, rearranging, choosing, bits):
            yield from family(draw)
