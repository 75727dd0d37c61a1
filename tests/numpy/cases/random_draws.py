"""cp.random: shapes, dtypes and errors against NumPy, and distributions against SciPy."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import stats

from oracle import Array, Case, Draw, literal, script

COUNT = 50_000
# Kolmogorov's bound, which a sound generator passes all but once in 10^5 times.
SLACK = 2.5 / np.sqrt(COUNT) / np.finfo(float).eps

# Each function's parameters, in NumPy's names, and valid values.
PARAMETERS: dict[str, dict[str, float]] = {
    "beta": {"a": 2, "b": 0.5},
    "binomial": {"n": 9, "p": 0.5},
    "chisquare": {"df": 3},
    "exponential": {"scale": 2},
    "f": {"dfnum": 3, "dfden": 4},
    "gamma": {"shape": 2, "scale": 3},
    "geometric": {"p": 0.5},
    "gumbel": {"loc": 1, "scale": 2},
    "hypergeometric": {"ngood": 5, "nbad": 6, "nsample": 4},
    "laplace": {"loc": 1, "scale": 2},
    "logistic": {"loc": 1, "scale": 2},
    "lognormal": {"mean": 1, "sigma": 2},
    "logseries": {"p": 0.5},
    "negative_binomial": {"n": 2, "p": 0.5},
    "noncentral_chisquare": {"df": 3, "nonc": 2},
    "noncentral_f": {"dfnum": 3, "dfden": 4, "nonc": 2},
    "normal": {"loc": 1, "scale": 2},
    "pareto": {"a": 2},
    "poisson": {"lam": 2},
    "power": {"a": 2},
    "random": {},
    "rayleigh": {"scale": 2},
    "standard_cauchy": {},
    "standard_exponential": {},
    "standard_gamma": {"shape": 2},
    "standard_normal": {},
    "standard_t": {"df": 3},
    "triangular": {"left": 0, "mode": 1, "right": 2},
    "vonmises": {"mu": 1, "kappa": 2},
    "wald": {"mean": 1, "scale": 2},
    "weibull": {"a": 2},
    "zipf": {"a": 2},
}

# Values on both sides of each branch of each algorithm.
LAWS: list[tuple[str, tuple[float, ...], Any]] = [
    ("beta", (0.05, 3), stats.beta(0.05, 3)),
    ("binomial", (37, 0.8), stats.binom(37, 0.8)),
    ("chisquare", (0.7,), stats.chi2(0.7)),
    ("exponential", (3,), stats.expon(0, 3)),
    ("f", (3, 7.5), stats.f(3, 7.5)),
    ("gamma", (4, 0.5), stats.gamma(4, 0, 0.5)),
    *(("geometric", (p,), stats.geom(p)) for p in (1e-12, 0.3)),
    ("gumbel", (1, 2), stats.gumbel_r(1, 2)),
    *(
        ("hypergeometric", (good, bad, n), stats.hypergeom(good + bad, good, n))
        for good, bad, n in [
            (6, 43, 6),
            (30, 9, 35),
            (5, 900, 400),
            (11, 11, 11),
            (12, 4000, 60),
            (700, 300, 800),
            (40_000, 90_000, 5000),
        ]
    ),
    ("laplace", (1, 2), stats.laplace(1, 2)),
    ("logistic", (1, 2), stats.logistic(1, 2)),
    ("lognormal", (1, 0.5), stats.lognorm(0.5, 0, np.e)),
    *(("logseries", (p,), stats.logser(p)) for p in (0.3, 0.99)),
    *(("negative_binomial", given, stats.nbinom(*given)) for given in [(0.5, 0.1), (60, 0.4)]),
    *(("noncentral_chisquare", given, stats.ncx2(*given)) for given in [(0.5, 2), (3, 90)]),
    ("noncentral_f", (3, 9, 4), stats.ncf(3, 9, 4)),
    ("normal", (1, 2), stats.norm(1, 2)),
    ("pareto", (2.5,), stats.lomax(2.5)),
    ("poisson", (25,), stats.poisson(25)),
    ("power", (0.4,), stats.powerlaw(0.4)),
    *((name, (), stats.uniform()) for name in ("random", "random_sample", "ranf", "sample")),
    ("rayleigh", (2,), stats.rayleigh(0, 2)),
    ("standard_cauchy", (), stats.cauchy()),
    ("standard_exponential", (), stats.expon()),
    ("standard_gamma", (0.3,), stats.gamma(0.3)),
    ("standard_normal", (), stats.norm()),
    ("standard_t", (2.5,), stats.t(2.5)),
    *(("triangular", (1, 1 + 4 * c, 5), stats.triang(c, 1, 4)) for c in (0, 0.25, 1)),
    ("uniform", (-1, 3), stats.uniform(-1, 4)),
    *(("vonmises", (0, k), stats.vonmises(k)) for k in (1e-13, 1e-7, 0.5, 30, 9e5, 1e8)),
    *(("wald", (m, s), stats.invgauss(m / s, 0, s)) for m, s in [(3, 2), (1, 1e-9)]),
    ("weibull", (1.5,), stats.weibull_min(1.5)),
    *(("zipf", (a,), stats.zipf(a)) for a in (1.7, 5)),
    ("randint", (-3, 9), stats.randint(-3, 9)),
    ("random_integers", (-3, 9), stats.randint(-3, 10)),
]


def form(name: str, *arguments: object, **keywords: object) -> Case:
    """Compare all but the values with those of a Generator's method."""
    inputs: list[Array] = []
    pairs = [part for pair in keywords.items() for part in pair]
    spelt = ", ".join(literal(argument, inputs) for argument in [*arguments, *pairs])
    method = getattr(np.random.default_rng(0), name)
    return script(
        f"cp.zeros_like (cp.random.{name} ({spelt}))",
        lambda *_: np.zeros_like(method(*arguments, **keywords)),
        *inputs,
    )


def follows(draws: str, law: Any, seed: int) -> Case:
    """Compare the fractions of the draws up to some points with a distribution function."""
    points = np.append(law.ppf([0.01, *np.linspace(0.1, 0.9, 9), 0.99]), np.inf)
    code = (
        f"cp.random.seed ({seed}); x = cp.astype ({draws}, 'float64'); "
        "r = cp.mean (cp.reshape (x, [-1 1]) <= a, 'axis', 0);"
    )
    return script(code, law.cdf, points).within(SLACK, of_largest=True)


def forms(draw: Draw) -> Iterator[Case]:
    for name, valid in PARAMETERS.items():
        yield form(name, *valid.values())
        yield form(name, *valid.values(), draw.shape(1))
        yield form(name, size=(2, -1), **valid)
        for _ in range(3 if valid else 0):
            arrays = {key: np.full(draw.shape(0, 2), value) for key, value in valid.items()}
            yield form(name, size=draw.shape(1, 3) if draw.chance(0.5) else None, **arrays)
        for key in valid:
            whole = name == "hypergeometric" or (name, key) == ("binomial", "n")
            for value in (-1, 0, 1, 12, *(() if whole else (np.nan,))):
                yield form(name, **(valid | {key: value}))
            yield form(name, **{**valid, key: np.array([valid[key], -1])})
    for name in ("random", "standard_normal", "standard_exponential"):
        for dtype in ("float32", "float16", "int64"):
            yield form(name, 3, dtype)
    yield form("standard_exponential", 3, method="inv")
    yield form("negative_binomial", 1e17, 1e-3)
    yield form("uniform", 0, np.inf)
    yield form("integers", low=np.array([1, 2]), high=9, size=(3, 2), dtype="uint8")
    yield form("choice", a=np.ones((4, 2)), size=3, replace=False, shuffle=False)
    yield form("permutation", x=np.ones((2, 3), "int8"), axis=1)


def vector_forms() -> Iterator[Case]:
    for size in (None, 2, (3, 2), (0,)):
        for alpha in ([1.0, 2.0, 0.0], [0.5], [1.0, -1.0]):
            yield form("dirichlet", np.array(alpha), size)
        for chances in (
            [0.2, 0.8],
            [1.0],
            [0.2, 0.1, 0.9],
            [0.6, 0.6, 0],
            [-0.1, 1],
            [np.nan, 1],
            [],
        ):
            yield form("multinomial", 5, np.array(chances), size)
        yield form("multinomial", np.array([[3], [4], [5]]), np.full((2, 4), 0.25), size)
        yield form("multivariate_normal", np.ones(2), np.eye(2), size)
    yield form("multinomial", -1, np.array([0.5, 0.5]))
    for covariance in (np.ones((2, 2)), np.array([[1.0, 2], [2, 1]]), np.eye(3), np.ones(2)):
        yield form("multivariate_normal", np.ones(2), covariance, check_valid="raise")
    yield form("multivariate_normal", np.ones((2, 2)), np.eye(2))
    yield form("multivariate_normal", np.ones(2), np.eye(2), method="qr")


def laws(draw: Draw) -> Iterator[Case]:
    def case(draws: str, law: Any) -> Case:
        return follows(draws.replace("COUNT", str(COUNT)), law, draw.integer(0, 10**6))

    for name, given, law in LAWS:
        spelt = "".join(f"{literal(float(value))}, " for value in given)
        yield case(f"cp.random.{name} ({spelt}'size', COUNT)", law)
        if name in ("gumbel", "laplace", "logistic", "power", "standard_cauchy", "wald", "weibull"):
            yield case(f"cp.random.{name} ({spelt}COUNT, 'float32')", law)
        if name in ("binomial", "zipf") or given in [(700, 300, 800), (0, 0.5)]:
            arrays = "".join(f"cp.asarray ([{value}, {value}]), " for value in given)
            yield case(f"cp.random.{name} ({arrays}[COUNT / 2, 2])", law)
    rng = "cp.random.Generator (cp.random.MRG32k3a (5))"
    yield case(f"{rng}.standard_t (3, COUNT)", stats.t(3))
    yield case(f"{rng}.normal (1, 2, COUNT, 'float32')", stats.norm(1, 2))
    yield case(f"{rng}.zipf (2, COUNT)", stats.zipf(2))
    yield case(f"{rng}.integers (7, 'size', COUNT)", stats.randint(0, 7))
    yield case(
        "cp.mod (cp.random.vonmises (40, 2, COUNT) - 40 + pi, 2 * pi) - pi", stats.vonmises(2)
    )
    yield case("cp.asarray (cp.random.bytes (COUNT))", stats.randint(0, 256))
    for k, (a, chance) in enumerate([(0.1, 0.1), (2, 0.7), (0.5, 0.2)]):
        yield case(f"cp.random.dirichlet ([0.1 2 0.5], COUNT)(:, {k})", stats.beta(a, 2.6 - a))
        for n in (7, 2000):
            counts = f"cp.random.multinomial ({n}, [0.1 0.7 0.2], COUNT)(:, {k})"
            yield case(counts, stats.binom(n, chance))
    rows = "cp.random.multinomial ([5 60], [0.5 0.5; 0.1 0.9], [COUNT, 2])(:, 1, 0)"
    yield case(rows, stats.binom(60, 0.1))
    for method in ("cholesky", "eigh", "svd"):
        vectors = f"cp.random.multivariate_normal ([1 5], [2 1; 1 3], COUNT, 'method', '{method}')"
        yield case(f"cp.matmul ({vectors}, [1 -2])", stats.norm(-9, np.sqrt(10)))


def cases(draw: Draw) -> Iterator[Case]:
    yield from forms(draw)
    yield from vector_forms()
    yield from laws(draw)
