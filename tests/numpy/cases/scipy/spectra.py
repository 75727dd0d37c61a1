"""The spectra and windows of scipy.signal."""

from collections.abc import Iterator

import numpy as np
import scipy.signal

from oracle import Array, Case, Draw, call, script

from .filtering import along, lines, signal

DTYPES = ["float64", "float32", "complex128", "int32"]
PLAIN = (
    "barthann bartlett blackman blackmanharris bohman boxcar cosine flattop hamming hann".split()
)
WINDOWS = [
    *PLAIN,
    *["lanczos", "nuttall", "parzen", "triang", "tukey", "taylor", "exponential", "hann_symmetric"],
    *[("tukey", 0), ("tukey", 1.5), ("kaiser", 8.6), 2.5, ("gaussian", 2), ("chebwin", 60)],
    *[("general_cosine", [1, 0.5, 0.2]), ("general hamming", 0.7), ("general_gaussian", 1.5, 3)],
    *[("exponential", 1, 3), ("exponential", None, 2), ("taylor", 3, 40, False), ("kbd", 4)],
    *[("dpss", 2.5), "other", "kaiser", ("hann", 1)],
]


def segmenting(draw: Draw) -> dict[str, object]:
    span = draw.integer(4, 12)
    window = draw.choice(["hann", "boxcar", ("tukey", 0.5), 1 + draw.rng.random(span)])
    return {
        "fs": draw.choice([1, 2.5]),
        "window": window,
        "nperseg": span,
        "noverlap": draw.choice([None, draw.integer(0, span - draw.chance(0.95))]),
        "nfft": draw.choice([None, None, span + draw.integer(0, 5)]),
        "detrend": draw.choice(["constant", "linear", False]),
        "return_onesided": draw.chance(0.7),
    }


def estimate_cases(draw: Draw) -> Iterator[Case]:
    for dtype in DTYPES:
        x, axis = lines(draw, dtype, draw.integer(12, 40))
        scaling = draw.choice(["density", "spectrum"])
        usual = {"axis": axis, "scaling": scaling}
        average = draw.choice(["mean", "median"])
        yield signal("welch", x, **segmenting(draw), **usual, average=average)
        y = draw.array(dtype, along(x, axis, x.shape[axis] - draw.integer(0, 3)))
        yield signal("csd", x, y, **segmenting(draw), **usual, average=average)
        mode = draw.choice(["psd", "complex", "magnitude"])
        yield signal("spectrogram", x, **segmenting(draw), **usual, mode=mode)
        points = draw.choice([None, 7, 50])
        yield signal("periodogram", x, 3, draw.choice([None, "hann"]), points, **usual)
        ends = {
            "boundary": draw.choice(["zeros", "even", "odd", "constant", None]),
            "padded": draw.chance(0.7),
            "scaling": draw.choice(["spectrum", "psd"]),
        }
        yield signal("stft", x, **segmenting(draw), **ends, axis=axis)
    x = draw.array("float64", (9000,))
    for name in ["welch", "spectrogram", "periodogram", "stft"]:
        yield signal(name, x)
        yield signal(name, x[:0])
        yield signal(name, x, scaling="other")
    yield signal("spectrogram", x[:600], 1, "tukey")
    yield signal("welch", x[:9], window=np.ones(10))
    yield signal("welch", x, nperseg=8, nfft=7)
    yield signal("welch", x, window=np.ones(8), nperseg=7)
    yield signal("csd", x.reshape(3, 1, -1), x[:6000].reshape(2, -1))
    yield signal("csd", x.reshape(3, -1), x.reshape(2, -1))
    yield script(
        "[r{1:2}] = cupyx.scipy.signal.welch (a, 'detrend', @(s) s - s('..., :1'));",
        lambda a: scipy.signal.welch(a, detrend=lambda s: s - s[..., :1]),
        x.reshape(2, -1),
    ).within(256, of_largest=True)
    z = draw.array("complex128", (40,))
    for mode in ["angle", "phase"]:
        yield signal("spectrogram", z, nperseg=8, detrend=False, mode=mode).within(
            4096, of_largest=True
        )


def inverse_cases(draw: Draw) -> Iterator[Case]:
    for dtype in ["complex128", "complex64"] * 2:
        shape = [draw.integer(3, 7) for _ in range(draw.integer(2, 4))]
        frequency, time = (int(k) for k in draw.rng.permutation(len(shape))[:2])
        half = draw.chance(0.6)
        span = 2 * shape[frequency] - draw.integer(1, 3) if half else shape[frequency]
        yield signal(
            "istft",
            draw.array(dtype, tuple(shape)),
            2.5,
            draw.choice(["hamming", 1 + draw.rng.random(span)]),
            span,
            draw.choice([None, draw.integer(0, span - 1)]),
            input_onesided=half,
            boundary=draw.chance(0.6),
            time_axis=time,
            freq_axis=frequency,
            scaling=draw.choice(["spectrum", "psd"]),
        )
    z: Array = scipy.signal.stft(draw.array("float64", (2000,)))[2]
    yield signal("istft", z)
    yield signal("istft", z[0])
    yield signal("istft", z, time_axis=0, freq_axis=0)
    yield signal("istft", z, window=np.ones(5))


def cases(draw: Draw) -> Iterator[Case]:
    yield from estimate_cases(draw)
    yield from inverse_cases(draw)
    for dtype in DTYPES:
        for n in [None, draw.integer(0, 12)]:
            x, axis = lines(draw, dtype, draw.integer(1, 9))
            yield signal("hilbert", x, n, axis)
        x, axis = lines(draw, dtype, draw.integer(9, 20))
        yield signal("detrend", x, axis, "constant")
        yield signal("detrend", x, axis, bp=draw.choice([0, 0, 4, [6, 1, 2], 21]))
    yield signal("hilbert", np.array([[1, np.nan, 2, 0], [1, 2, 4, 3]]))
    yield signal("hilbert", np.array([[1, np.nan, 2], [1, 2, 4]]))
    yield signal("detrend", np.ones(3), type="other")
    for window in WINDOWS:
        for count, periodic in [(draw.choice([1, 7, 8]), True), (draw.choice([9, 10]), False)]:
            yield signal("get_window", window, count, periodic)
    for window in ["blackman", ("kaiser", 5)]:
        yield signal("get_window", window, 5000)
    yield call("scipy.signal.get_window", "hann", 0)
