"""The filters of scipy.signal, and its changes of rate."""

from collections.abc import Iterator

import numpy as np
import scipy.signal

from oracle import Array, Case, Draw, call

FLOATS = ["float64", "float64", "float32", "complex128", "complex64"]
EXTENSIONS = "constant wrap edge smooth symmetric reflect antisymmetric antireflect line".split()


def signal(name: str, /, *arguments: object, **keywords: object) -> Case:
    return call("scipy.signal." + name, *arguments, **keywords).within(256, of_largest=True)


def lines(draw: Draw, dtype: str, length: int) -> tuple[Array, int]:
    shape = [draw.integer(2, 3) for _ in range(draw.choice([1, 1, 2, 3]))]
    axis = draw.integer(-len(shape), len(shape) - 1)
    shape[axis] = length
    return draw.array(dtype, tuple(shape)), axis


def along(x: Array, axis: int, length: int) -> tuple[int, ...]:
    shape = list(x.shape)
    shape[axis] = length
    return tuple(shape)


def polynomials(draw: Draw, dtype: str) -> tuple[Array, Array]:
    """Choose a filter that is stable, and well conditioned."""
    a = draw.array(dtype, (draw.integer(1, 4),)) / 30
    a[0] = draw.choice([1, 2])
    return draw.array(dtype, (draw.integer(2, 5),)), a


def sections(draw: Draw, dtype: str) -> Array:
    sos = draw.array(dtype, (draw.integer(1, 3), 6)) / 20
    sos[:, [0, 3]] = 1
    if draw.chance(0.3):
        sos[0, [2, 5]] = 0
    return sos


def recursive_cases(draw: Draw) -> Iterator[Case]:
    for dtype in FLOATS[1:]:
        b, a = polynomials(draw, dtype)
        sos = sections(draw, dtype)
        x, axis = lines(draw, draw.choice([dtype, dtype, "int16"]), draw.integer(1, 9))
        state = draw.array(dtype, along(x, axis, max(len(a), len(b)) - 1))
        yield signal("lfilter", b, a, x, axis, draw.choice([None, state, state, state[:1]]))
        state = draw.array(dtype, (len(sos), *along(x, axis, 2)))
        yield signal("sosfilt", sos, x, axis, draw.choice([None, state, state, state[:1]]))
        yield signal("lfilter_zi", b, a)
        yield signal("sosfilt_zi", sos)
        x, axis = lines(draw, draw.choice([dtype, dtype, "uint8"]), draw.integer(15, 30))
        padding = draw.choice(["odd", "even", "constant", None]), draw.choice([None, 0, 4])
        yield signal("filtfilt", b, a, x, axis, *padding)
        yield signal("sosfiltfilt", sos, x, axis, *padding)
    b, a = scipy.signal.butter(3, 0.3)
    sos = scipy.signal.butter(6, 0.2, output="sos")
    for reach in [None, 25]:
        x, axis = lines(draw, "float64", 60)
        yield signal("filtfilt", b, a, x, axis, method="gust", irlen=reach)
    x = draw.array("float64", (2, 9000))
    yield signal("sosfilt", sos, x, zi=draw.array("float64", (3, 2, 2)))
    yield signal("sosfiltfilt", sos, x)
    yield signal("filtfilt", list(map(float, b)), 1, x[0])
    x = x[:, :14].copy()
    x[0, 5] = np.nan
    yield signal("lfilter", b, a, x)
    yield signal("lfilter", b, 2, x)
    yield signal("sosfilt", sos[0], x)
    yield signal("lfilter", b, a, x[:0])
    yield signal("lfilter", b, [0, 1], x)
    yield signal("lfilter", b[:0], a, x)
    yield signal("lfilter", sos, a, x)
    yield signal("lfilter", b, a, x[0, 0])
    yield signal("lfilter", b, a, x, zi=np.zeros(3))
    yield signal("lfilter", *(np.arange(1, 3),) * 3)
    yield signal("lfilter_zi", b, [1, -1])
    yield signal("sosfilt", 2 * sos, x)
    yield signal("sosfilt", sos[:, :5], x)
    yield signal("sosfiltfilt", sos, x)
    yield signal("filtfilt", b, a, x, padtype="other")


def rate_cases(draw: Draw) -> Iterator[Case]:
    for mode in EXTENSIONS:
        for length in (draw.integer(2, 4), draw.integer(10, 20)):
            dtype = draw.choice(FLOATS) if draw.chance(0.3) else "float64"
            x, axis = lines(draw, dtype, length)
            taps = draw.array(dtype, (draw.integer(1, 14),))
            up, down = draw.integer(1, 4), draw.integer(1, 4)
            yield signal("upfirdn", taps, x, up, down, axis, mode, draw.choice([0, 1.5]))
    for up, down, count in [(1, 4, 33), (1, 7, 5), (3, 2, 40), (160, 147, 500), (4, 6, 3)]:
        x = draw.array(draw.choice(FLOATS), (2500, 2))
        x[1200, 0] = complex(np.nan, np.nan) if np.iscomplexobj(x) else np.nan
        yield signal("upfirdn", draw.array("float32", (count,)), x, up, down, 0)
    yield signal("upfirdn", draw.array("float64", (10,)), draw.array("float64", (11000,)), 3, 2)
    for padtype in ["constant", "line", "mean", "median", "minimum", "maximum", "other"]:
        x, axis = lines(draw, draw.choice([*FLOATS[:4], "int16"]), draw.integer(2, 30))
        window = draw.choice([("kaiser", 5), "hamming", 3.5, draw.array("float32", (6,))])
        up, down = draw.integer(1, 5), draw.integer(2, 5)
        yield signal("resample_poly", x, up, down + (up == down), axis, window, padtype)
    for _ in range(10):
        n = draw.integer(1, 9)
        x, axis = lines(draw, draw.choice(FLOATS), n)
        window = draw.choice([None, None, "hamming", ("kaiser", 3), draw.array("float64", (n,))])
        domain = draw.choice(["time", "time", "freq"])
        if x.dtype == "complex64" and domain == "time":
            window = None  # SciPy's result would be complex128, but as inexact as complex64
        yield signal("resample", x, draw.integer(1, 12), axis=axis, window=window, domain=domain)
    x = draw.array("int16", (8,))
    yield signal("resample", x, 5, np.arange(8) / 4 + 1)
    yield signal("resample", x, 0)
    yield signal("resample", x, 4, window=np.ones(3))
    yield signal("resample_poly", x, 3, 3)
    yield signal("resample_poly", x, 3, 2, cval=2.5)
    yield signal("resample_poly", x, 3, 2, padtype="mean", cval=2.5)
    yield signal("resample_poly", x, 1.5, 2)
    yield signal("upfirdn", x[:0], x)
    yield signal("upfirdn", x, x, 0)
    yield signal("upfirdn", x, x, mode="other")


def design_cases(draw: Draw) -> Iterator[Case]:
    for pass_zero in [True, False, "lowpass", "highpass", "bandpass", "bandstop"]:
        for cutoff in [0.3, [0.2, 0.5], [0.1, 0.4, 0.7]]:
            count, scale = draw.choice([9, 9, 20, 31]), draw.chance(0.7)
            window = draw.choice(["hamming", "hann", ("kaiser", 4)])
            yield signal("firwin", count, cutoff, window=window, pass_zero=pass_zero, scale=scale)
    for width in [0.5, 4.5, 20]:
        yield signal("firwin", 41, 20, width=width, fs=100)
    for edges in [[], [0.5, 0.2], [0, 0.5], [1.5]]:
        yield signal("firwin", 9, edges)


def cases(draw: Draw) -> Iterator[Case]:
    yield from recursive_cases(draw)
    yield from rate_cases(draw)
    yield from design_cases(draw)
