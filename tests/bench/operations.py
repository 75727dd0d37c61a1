"""The CuPy twins of time_operations.m, and the card's copy. Matrices are the transposes of Octave's,
so that both libraries work in their own order.

usage: operations.py PATTERN
"""
import re
import statistics
import sys
import time

import cupy as cp
import cupyx
import numpy as np
from cupyx.scipy import ndimage, sparse

BIG = 16384


def scattered(dims, seed):
    m = 67108859
    k = (cp.arange(1, np.prod(dims) + 1) * 40503 + seed * 7919) % m
    k = (k * k + seed) % m
    return (k * k % m / m).reshape(np.atleast_1d(dims)[::-1].tolist())


def square(n):
    return lambda: (scattered((n, n), 1), scattered((n, n), 2))


def banded(n):
    i = cp.arange(n) + cp.zeros((8, 1), int)
    j = (i + cp.array([0, 1, 2, 3, 500, 501, 9000, 9001])[:, None]) % n
    return sparse.coo_matrix((scattered((n, 8), 2).ravel(), (i.ravel(), j.ravel())), (n, n)).tocsr()


def add_repeatedly(x):
    y = x
    for _ in range(10000):
        y = y + x
    return y


def scatter_into(x, i):
    y = cp.zeros_like(x)
    y[i] = x
    return y


def accumulate(x, i):
    y = cp.zeros(1000)
    cupyx.scatter_add(y, i, x)
    return y


def sized_cases(power):
    n, width = 10**power, 10 ** (power // 2)

    def values():
        return (scattered(n, 1),)

    def picks(most):
        return lambda: (scattered(n, 1), cp.floor(most * scattered(n, 2)).astype(int))

    cases = {
        "sort": (values, cp.sort),
        "mask": (values, lambda x: x[x > 0.5]),
        "gather": (picks(n), lambda x, i: x[i]),
        "scatter": (lambda: (scattered(n, 1), 7919 * cp.arange(n) % n), scatter_into),
        "accumarray": (picks(1000), accumulate),
        "conv2": (lambda: (scattered((n // width, width), 1), scattered((5, 5), 2)),
                  lambda a, k: ndimage.convolve(a, k, mode="constant")),
        "median": (values, cp.median),
    }
    return {f"{name}_1e{power}": case for name, case in cases.items()}


CASES = {
    "copy": (square(BIG), lambda a, b: cp.copyto(b, a) or b),
    "add": (square(BIG), lambda a, b: a + b),
    "sum_all": (square(BIG), lambda a, b: a.sum()),
    "sum_columns": (square(BIG), lambda a, b: a.sum(1)),
    "sum_rows": (square(BIG), lambda a, b: a.sum(0)),
    "transpose": (square(BIG), lambda a, b: cp.negative(a.T, out=b)),
    "permute": (lambda: (scattered((512, 1024, 512), 1),), lambda a: a.transpose(1, 2, 0).copy()),
    "cumsum_columns": (square(BIG), lambda a, b: a.cumsum(1)),
    "cumsum_rows": (square(BIG), lambda a, b: a.cumsum(0)),
    "small_operators": (lambda: (scattered(1000, 1),), add_repeatedly),
    "small_sums": (lambda: (scattered(1000, 1),), lambda x: sum(float(x.sum()) for _ in range(2000))),
    "upload": (lambda: (scattered((8192, 8192), 1).get(),), cp.asarray),
    "download": (square(8192), lambda a, b: a.get()),
    "product": (square(8192), lambda a, b: b @ a),
    "fft2": (lambda: (scattered((8192, 8192), 1) + 1j * scattered((8192, 8192), 2),), cp.fft.fft2),
    "eig": (lambda: (scattered((4096, 4096), 1) + scattered((4096, 4096), 1).T,), cp.linalg.eigvalsh),
    "svd": (square(2048), lambda a, b: cp.linalg.svd(a, compute_uv=False)),
    "solve": (lambda: (scattered((8192, 8192), 1).T + 90 * cp.eye(8192), scattered(8192, 2)),
              cp.linalg.solve),
    "randn": (tuple, lambda: cp.random.standard_normal((8192, 8192))),
    "sparse_product": (lambda: (banded(2**23), scattered(2**23, 1)), lambda a, x: a @ x),
    **sized_cases(5),
    **sized_cases(8),
}


def measure(name, setup, work):
    inputs, times = setup(), []
    while len(times) < 4 or (sum(times[1:]) < 150 and len(times) < 300):
        result = None
        cp.cuda.Device().synchronize()
        start = time.perf_counter()
        result = work(*inputs)
        cp.cuda.Device().synchronize()
        times.append(1e3 * (time.perf_counter() - start))
    checksum = float(np.sum(abs(result)))
    print(f"{name}\t{times[0]:.4f}\t{statistics.median(times[1:]):.4f}\t{checksum:.9g}", flush=True)


for case_name, case in CASES.items():
    if case_name == "copy" or re.search(sys.argv[1], case_name):
        measure(case_name, *case)
        cp.get_default_memory_pool().free_all_blocks()
