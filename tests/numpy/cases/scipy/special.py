"""The special functions."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
import scipy.special

from cases.scipy._versions import SINCE_SCIPY_1_18
from oracle import DTYPES, Array, Case, Draw, call

Sampler = Callable[[Draw], Array]
COUNT = 40
INF, NAN = np.inf, np.nan


def between(low: float, high: float) -> Sampler:
    return lambda draw: draw.rng.uniform(low, high, COUNT)


def whole(low: int, high: int) -> Sampler:
    return lambda draw: draw.rng.integers(low, high + 1, COUNT).astype(float)


def powers(low: float, high: float) -> Sampler:
    return lambda draw: 10 ** draw.rng.uniform(low, high, COUNT)


ANY, POSITIVE, CHANCE = between(-6, 6), between(0.05, 30), between(0.001, 0.999)
SHAPE, SMALL, ORDER = between(0.3, 12), between(-0.9, 0.9), between(-4, 6)

# Names, where each operand is drawn from, and the ulps that SciPy's own error calls for. The
# functions of the second table have zeros there, so their errors count against the largest value.
RELATIVE: list[tuple[str, tuple[Sampler, ...], float]] = [
    ("cbrt cosm1 exp10 exp2 exprel expm1 round expit log_expit erf erfc erfcx", (ANY,), 64),
    ("erfi dawsn ndtr log_ndtr gamma gammasgn rgamma i0 i0e i1 i1e wofz", (ANY,), 128),
    ("log1p erfinv", (SMALL,), 32),
    ("logit entr ndtri erfcinv", (CHANCE,), 32),
    ("logit ndtri erfcinv ellipkm1 exp1 k0 k1 cosm1 exprel", (powers(-30, -1),), 32),
    ("log_ndtr expit log_expit", (between(-700, -10),), 32),
    ("k0 k0e k1 k1e exp1 ellipkm1", (POSITIVE,), 64),
    ("ellipk ellipe", (between(-5, 1),), 32),
    ("zeta zetac", (between(-0.9, 40),), 256),
    ("radian", (POSITIVE, POSITIVE, POSITIVE), 8),
    ("xlogy xlog1py huber pseudo_huber rel_entr boxcox boxcox1p", (SHAPE, SHAPE), 256),
    ("inv_boxcox inv_boxcox1p beta poch", (SHAPE, SHAPE), 256),
    ("betaln", (powers(2, 3), powers(0.5, 3)), 4096),
    ("beta", (whole(-12, -6), whole(1, 14)), 32),
    ("binom", (whole(0, 45), whole(-2, 20)), 32),
    ("poch", (ANY, whole(-5, 5)), 64),
    ("polygamma", (whole(1, 6), POSITIVE), 64),
    ("zeta", (between(1.1, 20), POSITIVE), 64),
    ("zeta", (whole(1, 1), ANY), 4),
    ("gammainc gammaincc chdtr chdtrc pdtr pdtrc", (SHAPE, POSITIVE), 512),
    ("gammaincinv gammainccinv chdtri pdtri stdtrit", (SHAPE, CHANCE), 4096),
    ("stdtr", (SHAPE, between(-60, 6)), 512),
    ("betainc betaincc betaincinv betainccinv fdtri", (SHAPE, SHAPE, CHANCE), 1024),
    ("gdtr gdtrc fdtr fdtrc", (SHAPE, SHAPE, SHAPE), 1024),
    ("bdtr bdtrc bdtri nbdtr nbdtrc nbdtri", (whole(0, 12), whole(1, 20), CHANCE), 4096),
    ("kv kve hankel1 hankel1e hankel2 hankel2e", (ORDER, POSITIVE), 2048),
    ("iv ive kn expn", (SHAPE, POSITIVE), 512),
    ("iv", (SHAPE, between(690, 712)), 2048),
    ("expn", (whole(0, 60), powers(-3, 1)), 512),
]
OF_LARGEST: list[tuple[str, tuple[Sampler, ...], float]] = [
    ("sindg cosdg", (between(-1000, 1000),), 8),
    ("tandg cotdg", (between(5, 85),), 64),
    ("j0 j1 sici sinc", (between(-12, 1),), 256),
    ("airy airye", (between(-12, 1),), 2048),
    ("j0 j1 y0 y1 gammaln loggamma psi digamma expi sici shichi airye", (POSITIVE,), 128),
    ("gammaln psi expi shichi", (ANY,), 512),
    ("zeta zetac", (between(-20, -1),), 256),
    ("jv jve jn yv yve yn", (ORDER, between(2, 30)), 1024),
    ("jv iv", (whole(-5, 5), ANY), 256),
    ("kl_div betaln binom", (SHAPE, SHAPE), 256),
    ("lpmv", (whole(-3, 4), ANY, SMALL), 4096),
    ("ellipj", (ANY, CHANCE), 256),
    ("lpmv", (whole(-3, 4), whole(-6, 6), SMALL), 64),
]
WITH_COMPLEX = (
    "erf erfc erfcx erfi dawsn wofz ndtr log_ndtr expm1 log1p gamma loggamma rgamma psi exp1 expi "
    "airy airye sici shichi sinc"
)
WITH_ORDER = "jv jve yv yve iv ive kv kve hankel1 hankel1e hankel2 hankel2e"
IN_SINGLE = "expit logit log_expit entr erfinv ndtr log_ndtr ndtri gamma exprel j0 psi"

# At these SciPy's values are accidents of its algorithms: its orders and counts are infinite, or a
# pole is given the sign that rounding left.
FINITE_FIRST = f"{WITH_ORDER} jn yn kn polygamma pdtr pdtrc zeta"
WITHOUT_EDGES = "beta binom poch stdtrit betaincinv betainccinv bdtri nbdtri fdtr fdtrc lpmv"
NOT_AT_ZERO = "jve yv yve ive hankel2"


def special(name: str, /, *arguments: object, **keywords: object) -> Case:
    return call(f"scipy.special.{name}", *arguments, **keywords)


def arities() -> list[tuple[str, int]]:
    rows = [*RELATIVE, *OF_LARGEST]
    return sorted({(name, len(samplers)) for names, samplers, _ in rows for name in names.split()})


def values(draw: Draw) -> Iterator[Case]:
    for table in (RELATIVE, OF_LARGEST):
        for names, samplers, ulps in table:
            for name in names.split():
                case = special(name, *(sample(draw) for sample in samplers))
                yield case.within(ulps, of_largest=table is OF_LARGEST)
    for name in WITH_COMPLEX.split():
        z = between(-3, 3)(draw) + 1j * between(-3, 3)(draw)
        # SciPy takes the logarithm of ndtr as rounded, also where that is near 1.
        yield special(name, z).within(2048, of_largest=name == "log_ndtr")
    for name in WITH_ORDER.split():
        yield special(name, ORDER(draw), ANY(draw) + 1j * ANY(draw)).within(4096)
    for name in ["xlogy", "xlog1py"]:
        yield special(name, whole(0, 2)(draw) * 1j, ANY(draw) + 1j * ANY(draw)).within(32)
    for name in IN_SINGLE.split():
        yield special(name, between(0.01, 0.99)(draw).astype("float32")).within(16, of_largest=True)
    singles = [SHAPE(draw).astype("float32") for _ in range(2)]
    yield special("rel_entr", *singles).within(16)
    yield special("gdtr", *singles, 0.25).within(16)
    yield special("erf", singles[0].astype("complex64") * (0.1 + 0.2j)).within(16)
    yield special("multigammaln", 2 + SHAPE(draw), 4).within(64)
    yield special("multigammaln", draw.array("float64", (3,)) ** 2 - 50, 3)


def edges() -> Iterator[Case]:
    for name, count in arities():
        if name in WITHOUT_EDGES.split():
            grids = [[1, 2, 2.5, NAN]] * (count - 1) + [[-0.5, 0.25, 1, 2, NAN]]
        elif count == 1:
            grids = [[-INF, -2, -1.5, -1, -0.5, -0.0, 0, 0.5, 1, 2, INF, NAN]]
        else:
            grids = [[-INF, -1.5, -1, 0, 0.5, 1, 2, INF, NAN]] * count
            if name in FINITE_FIRST.split():
                grids[0] = [-1.25, -1, 0, 0.5, 1, 2] if name != "polygamma" else [0, 1, 2]
            if name in NOT_AT_ZERO.split():
                grids[1] = [x for x in grids[1] if x != 0]
            if name in ["bdtr", "bdtrc", "nbdtr", "nbdtrc"]:
                grids[:2] = [[-1, 0, 0.5, 1, 2, NAN], [0, 1, 2, NAN]]
        if name != "lpmv":
            columns = zip(*itertools.product(*grids), strict=True)
            case = special(name, *(np.array(column, float) for column in columns))
            yield case.within(4096, of_largest=True)
    for name in ["sindg", "cosdg", "tandg", "cotdg"]:
        yield special(name, 90.0 * np.arange(-5, 6))
    yield special("lpmv", np.array([0.5, 3, -3, 1, 0]), 2, np.array([0.5, 0.5, 0.5, 1.5, 1.5]))


def has_settled_dtype(name: str, given: tuple[object, ...]) -> bool:
    """Before 1.18, many functions gave singles only for arrays that all had one single dtype."""
    loops = getattr(getattr(scipy.special, name), "types", ["f"])
    if name == "zeta" and len(given) == 1:
        loops = ["d"]
    if SINCE_SCIPY_1_18 or name == "logit" or loops[0][0] not in "dD":
        return True
    dtypes = {getattr(operand, "dtype", None) for operand in given}
    if {str(dtype) for dtype in dtypes} in [
        {"complex64"},
        set() if name == "wofz" else {"float32"},
    ]:
        return True
    return not all(np.can_cast(dtype, "complex64") for dtype in dtypes if dtype is not None)


def typed(name: str, *given: object) -> Iterator[Case]:
    if has_settled_dtype(name, given):
        yield special(name, *given)


def types(draw: Draw) -> Iterator[Case]:
    """Empty arrays show the dtypes, and the refusals, with no kernel."""
    for name, count in arities():
        for dtype in ["float32", "complex64", draw.choice(DTYPES)]:
            if not (name in ["zeta", "polygamma"] and dtype.startswith("complex")):
                yield from typed(name, *[np.zeros(0, dtype)] * count)
        if count > 1 and name not in ["zeta", "polygamma"]:
            for _ in range(3):
                given = [np.zeros(0, draw.choice(DTYPES[:-2])) for _ in range(count)]
                yield from typed(name, draw.choice([given[0], 2, 2.5]), *given[1:])


def shapes(draw: Draw) -> Iterator[Case]:
    column, page = draw.rng.uniform(1, 3, (3, 1)), draw.rng.uniform(0, 1, (2, 1, 4))
    yield special("betainc", column, np.arange(1, 5), page).within(1024)
    yield special("xlogy", column, np.ones((2, 2)))
    yield special("expit", 0.5)
    yield special("expit", page, dtype="float32").within(8)
    yield special("expit", page, dtype="int32")
    yield special("gammainc", page)
    yield special("zeta", 2.5, q=column).within(64)


def reductions(draw: Draw) -> Iterator[Case]:
    x = 300 * draw.array("float64", (3, 4, 2))
    odd = np.array([[0, -50], [-INF, -INF], [INF, 1], [NAN, 0], [7, 7], [-INF, 2]])
    for name in ["softmax", "log_softmax", "logsumexp"]:
        for axis in [None, -1, (0, 2), 3]:
            yield special(name, x, axis=axis).within(16, of_largest=True)
        yield special(name, odd, 1).within(8)
        yield special(name, draw.array("float32", (2, 700)), axis=1).within(32, of_largest=True)
        yield special(name, draw.array("int32", (5,))).within(16, of_largest=True)
        yield special(name, np.zeros((0, 3)), axis=0)
        yield special(name, np.float64(2.5))
        yield special(name, np.zeros((0, 3), "int16"), axis=1)
    weights = np.array([[2, -1], [1, 1], [-1, 1], [0, 3], [1, -1], [1, -2]], float)
    for signed in [False, True]:
        yield special("logsumexp", odd, axis=1, b=weights, return_sign=signed).within(8)
        z = draw.array("complex128", (6,))
        yield special("logsumexp", z, return_sign=signed, keepdims=True).within(256)
    yield special("logsumexp", x, 1, 0.5, keepdims=True).within(16)


def cases(draw: Draw) -> Iterator[Case]:
    yield from values(draw)
    yield from edges()
    yield from types(draw)
    yield from shapes(draw)
    yield from reductions(draw)
