"""Fourier, cosine and sine transforms."""

from collections.abc import Iterator

from oracle import COMPLEXES, Case, Draw, call

REAL_TYPES = ["float64", "float32", "float64", "float32", "int16", "bool", "float16"]
NORMS = [None, "backward", "ortho", "forward"]


def transform(draw: Draw, name: str, **keywords: object) -> Case:
    takes_real = name.startswith(("r", "ih"))
    dtype = draw.choice(COMPLEXES if draw.chance(0.05 if takes_real else 0.3) else REAL_TYPES)
    x = draw.array(dtype, tuple(draw.integer(2, 7) for _ in range(draw.integer(1, 3))))
    if name[-1] == "t":
        keywords["n"] = draw.choice([None, None, draw.integer(0, 9)])
        keywords["axis"] = draw.integer(-x.ndim, x.ndim - draw.chance(0.95))
    elif draw.chance(0.7):
        axes = [int(k) for k in draw.rng.permutation(x.ndim)[: draw.integer(1, 3)] - 1]
        keywords["axes"] = axes
        keywords["s"] = [draw.choice([-1, 1, 2, 5, 8]) for _ in axes] if draw.chance(0.5) else None
    case = call("scipy.fft." + name, x, norm=draw.choice(NORMS), **keywords)
    return case.within(32, of_largest=True)


def fourier_cases(draw: Draw) -> Iterator[Case]:
    x = draw.array("float64", (4, 3, 5))
    for kind in ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]:
        for rank in ["", "2", "n"]:
            yield transform(draw, kind + rank)
        yield call(f"scipy.fft.{kind}", x, 4, 1, "ortho", True, 2).within(32, of_largest=True)
        yield call(f"scipy.fft.{kind}n", x, axes=[0, 0])
        yield call(f"scipy.fft.{kind}n", x, axes=[])
        yield call(f"scipy.fft.{kind}", x[:0])
        yield call(f"scipy.fft.{kind}", x[:, :, :0])
    yield call("scipy.fft.irfft", x.astype("float16")).within(32, of_largest=True)
    yield call("scipy.fft.fft", x, norm="other")


def wave_cases(draw: Draw) -> Iterator[Case]:
    for kind in (1, 2, 3, 4):
        for name in ["dct", "dst", "idct", "idst"]:
            for rank in ["", "n"]:
                weighs = draw.choice([None, None, True, False])
                yield transform(draw, name + rank, type=kind, orthogonalize=weighs)
        for name in ["scipy.fft.dct", "scipy.fft.dst"]:
            for norm in ["ortho", "forward"]:
                yield call(name, draw.array("float64", (3, 1)), kind, norm=norm).within(8)
            # Several tiles: of one line, of short lines, and of lines side by side.
            for shape, axis in [((2500,), 0), ((5, 301), 0), ((37, 70, 2), 1), ((3, 601), 1)]:
                x = draw.array(draw.choice(["float32", "float64", "complex128"]), shape)
                yield call(name, x, kind, None, axis).within(32, of_largest=True)
    x = draw.array("int16", (4, 3))
    yield call("scipy.fft.dct", x, 5)
    yield call("scipy.fft.dct", x[:0])
    yield call("scipy.fft.dct", x[:0], axis=0)
    yield call("scipy.fft.dst", x[:0], n=2, axis=0)
    yield call("scipy.fft.dct", x[0, 0])
    yield call("scipy.fft.dctn", x, axes=[])
    yield call("scipy.fft.dctn", x, axes=[1, -1])


def cases(draw: Draw) -> Iterator[Case]:
    yield from fourier_cases(draw)
    yield from wave_cases(draw)
    for n in [1, 5, 8]:
        for name in ["fftfreq", "rfftfreq"]:
            yield call("scipy.fft." + name, n, draw.choice([1, 0.3]))
        for name in ["fftshift", "ifftshift"]:
            x = draw.array("float32", (n, 3))
            yield call("scipy.fft." + name, x, draw.choice([None, 0, (1, 0), -1]))
    for target in [-1, 0, 1, 13, 1021, 2**40 + 1, *(draw.integer(1, 10**7) for _ in range(4))]:
        for real in (False, True):
            yield call("scipy.fft.next_fast_len", target, real)
