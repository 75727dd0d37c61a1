"""Plain Sobol points are SciPy's, to the bit."""

from __future__ import annotations

from collections.abc import Iterator

from scipy.stats import qmc

from oracle import Case, Draw, script


def points(d: int, bits: int, skipped: int, count: int) -> Case:
    def oracle() -> object:
        return qmc.Sobol(d, scramble=False, bits=bits).random(skipped + count)[skipped:]

    engine = f"cupyx.scipy.stats.qmc.Sobol ({d}, 'scramble', false, 'bits', {bits})"
    code = f"s = {engine}; s.fast_forward ({skipped}); r = s.random ({count});"
    return script(code, oracle).within(0)


def cases(draw: Draw) -> Iterator[Case]:
    for _ in range(12):
        bits = draw.choice([13, 30, 32, 53, 64])
        yield points(draw.integer(1, 9), bits, draw.integer(0, 5000), draw.integer(1, 2500))
    yield points(1500, 30, 1000, 33)
    yield points(3, 30, 0, 0)
    yield points(0, 30, 0, 4)
    yield points(2, 3, 0, 8)
    yield points(2, 3, 4, 5)
    yield points(2, 65, 0, 1)
    yield points(-1, 30, 0, 1)
