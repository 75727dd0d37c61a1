"""The keywords and methods of ufuncs, and those ufuncs that are composed of others."""

from collections.abc import Iterator

import numpy as np

from cases._breadth import IS_WIDE, ROUNDS, array_of, dtype_of
from oracle import DTYPES, Array, Case, Draw, call, script

UNARY = "abs negative positive sqrt floor sign isnan logical_not invert exp2 fabs deg2rad conj"
BINARY = "add subtract divide power maximum less logical_or bitwise_and hypot floor_divide lcm"
FOLDS = """add multiply maximum minimum fmax subtract bitwise_xor bitwise_and logical_or gcd
    floor_divide less"""


def at(name: str, target: Array, *arguments: object) -> Case:
    def oracle(*_: Array) -> Array:
        result = target.copy()
        getattr(np, name).at(result, *arguments)
        return result

    case = call(f"{name}.at", target, *arguments)
    return Case(case.code, oracle, case.inputs, 32, True)


def composed(draw: Draw) -> Iterator[Case]:
    x, y = array_of(draw, (5, 8), edges=True), array_of(draw, (8,), edges=True)
    for name in "frexp modf isneginf isposinf iscomplex isreal".split():
        yield call(name, x).within(0)
    yield call("heaviside", x, y)
    yield call("heaviside", x, 0.5)
    yield call("divmod", x, y)
    yield call("logaddexp2", x, y).within(8, of_largest=True)
    yield call("lcm", *(array_of(draw, (9,), "int32", "bui", edges=True) for _ in range(2)))
    yield call("ldexp", x, np.array([0, 3, -20, 140, -140, 1030, -1070, 2**40])).within(0)
    yield call("ldexp", np.array([5e-324, 1.5e308]), np.array([2090, -2090], "int16")).within(0)
    small = array_of(draw, (9,))
    yield call("float_power", small, array_of(draw, (9,))).within(256)
    yield call("i0", small).within(16)
    yield call("sinc", small).within(16, of_largest=True)
    yield call("angle", small, deg=True).within(8)
    for size in (1e-15, 1e-9):
        yield call("real_if_close", np.array([1 + size * 1j, 2]))
    for name in ("exp2", "frexp"):
        yield call(name, 3)
    yield script("cupyx.rsqrt (a)", lambda a: 1 / np.sqrt(a), np.arange(5.0))


def keywords(draw: Draw) -> Iterator[Case]:
    for name in f"{UNARY} {BINARY}".split():
        if not IS_WIDE and draw.chance(0.5):
            continue
        operands: list[object] = [
            abs(array_of(draw, (3,), "int16")) for _ in range(getattr(np, name).nin)
        ]
        if len(operands) > 1 and draw.chance(0.3):
            operands[-1] = draw.choice([2, 0.5, 300])
        dtype = draw.choice(DTYPES if IS_WIDE else ["float32", "int64", "bool"])
        yield call(name, *operands, dtype=dtype).within(32)
    x = draw.array("float64", (2, 2))
    for casting in ("no", "safe", "same_kind", "unsafe"):
        yield call("add", x, x, dtype=draw.choice(["float32", "int64"]), casting=casting)
        yield call("concatenate", (x, x.astype("float32")), casting=casting)
    for dtype in ("float32", "float64"):
        yield call("abs", x + 1j, dtype=dtype)
    yield call("matmul", x, x, dtype="float32").within(8, of_largest=True)
    yield call("clip", x, a_min=0, a_max=1, dtype="float32")
    yield call("size", x[:1], axis=1)

    x = array_of(draw, draw.shape(1, 3), kinds="buif", edges=True)
    mask, axis = draw.array("bool", x.shape[-1:]), draw.choice([None, 0, -1])
    for name in "sum prod max nanmin nansum".split():
        yield call(name, x, axis=axis, initial=1, where=mask).within(16, of_largest=True)
    yield call("min", x, where=mask)
    yield call("max", x[:0], axis=0, initial=1)
    x = array_of(draw, x.shape)
    for name in "any all mean nanmean var nanstd".split():
        yield call(name, x, axis=axis, where=mask).within(16, of_largest=True)
    yield call("std", x, axis=0, mean=x[:1] * 0.5).within(16, of_largest=True)
    x = array_of(draw, (3, 5, 2), kinds="uif")
    for shape, axes in [((5,), 1), (x.shape, (0, 2)), (x.shape, None)]:
        weights = draw.rng.random(shape) * (draw.rng.random(shape) < 0.9)
        yield call("quantile", x, (0, 0.3, 1), axes, method="inverted_cdf", weights=weights)


def methods(draw: Draw) -> Iterator[Case]:
    for name in FOLDS.split() if IS_WIDE else ["add", "maximum", "subtract", "bitwise_xor"]:
        dtype = dtype_of(draw, "int32" if name[0] == "b" else "float64")
        edges = name[0] in "fm" and name not in ("multiply", "floor_divide") and dtype[0] != "c"
        x = draw.array(dtype, (draw.integer(1, 7), *draw.shape(0, 2)), edges=edges)
        axis = draw.integer(-x.ndim, x.ndim - 1)
        starts = draw.rng.integers(0, x.shape[axis] + 1, 4) % max(x.shape[axis], 1)
        for case in (
            call(f"{name}.reduce", x),
            call(f"{name}.reduce", x, draw.choice([None, axis]), keepdims=True, initial=1),
            call(f"{name}.reduce", x, initial=1, where=draw.array("bool", x.shape)),
            call(f"{name}.accumulate", x, axis),
            call(f"{name}.reduceat", x, starts, axis),
            call(f"{name}.outer", x, x[0]),
        ):
            yield case.within(32, of_largest=True)
        rows = draw.rng.integers(-len(x), len(x), 6)
        yield at(name, x, rows, draw.array(dtype, (6, *x.shape[1:]), edges=edges))
        yield at(name, x, rows, np.uint8(2) if dtype == "uint64" else 2)
    x, places = draw.array("float64", (3, 2)), (np.array([0, 2, 0, 0]), np.array([1, 0, 1, 0]))
    yield at("negative", x, places)
    yield at("add", x, np.array([3]), 1)
    yield at("add", x.astype("int32"), places, 0.75)
    yield call("logaddexp.reduce", x, None).within(16)
    yield call("hypot.accumulate", abs(x)).within(16)
    yield call("add.reduceat", x, np.array([0, 3]))
    for name, ufunc in (("add", "add"), ("max", "maximum"), ("min", "minimum")):
        case = at(ufunc, x, places, 0.5)
        code = case.code.replace(f"cp.{ufunc}.at", f"cupyx.scatter_{name}")
        yield Case(code, case.oracle, case.inputs)
    yield script("[cp.add.nin(), cp.frexp.nout(), cp.multiply.identity()]", lambda: (2, 2, 1))


def cases(draw: Draw) -> Iterator[Case]:
    for _ in ROUNDS:
        for family in (composed, keywords, methods):
            yield from family(draw)
