"""The CuPy column of FILE, by default calls.txt. Prints what time_calls.m prints.

usage: calls.py PATTERN [FILE]
"""
import pathlib
import re
import statistics
import sys
import time

import cupy as xp
import cupyx
from cupyx.scipy import fft, linalg, ndimage, signal, sparse, special
from cupyx.scipy.sparse import linalg as splinalg

MODULES = {"xp": xp, "linalg": linalg, "ndimage": ndimage, "signal": signal, "sparse": sparse,
           "special": special, "splinalg": splinalg, "fft": fft, "cupyx": cupyx}


def scattered(dims, seed):
    """The elements of Octave's array, laid out in CuPy's own order."""
    m = 67108859
    k = (xp.arange(1, int(xp.prod(xp.array(dims))) + 1) * 40503 + seed * 7919) % m
    k = (k * k + seed) % m
    return xp.ascontiguousarray((k * k % m / m).reshape(dims, order="F"))


def made(name, size, seed):
    dims = [int(float(length)) for length in size.rstrip("bcnsu").split("x")]
    n = dims[0]
    if name == "P":
        line = sparse.diags([-xp.ones(n - 1), 2 * xp.ones(n), -xp.ones(n - 1)], [-1, 0, 1])
        return (sparse.kron(line, sparse.eye(n)) + sparse.kron(sparse.eye(n), line)).tocsr()
    if name == "I":
        return (1e6 * scattered(dims, seed)).astype(int)
    if name == "S":
        x = scattered([n, n], seed)
        return x + x.T + n * xp.eye(n)
    x = scattered(dims, seed)
    if "b" in size:
        return x < 0.55
    if "u" in size:
        return xp.floor(256 * x).astype("uint8")
    if "c" in size:
        x = x + 1j * scattered(dims, seed + 9)
    return x.astype("complex64" if "c" in size else "float32") if "s" in size else x


def measure(name, inputs, code):
    pairs = (each.split("=") for each in inputs.split())
    values = {key: made(key, size, seed) for seed, (key, size) in enumerate(pairs, 1)}
    work, times = eval("lambda: " + code, MODULES | values), []
    while len(times) < 2 or (len(times) < 8 and times[1] < 200):
        xp.cuda.Device().synchronize()
        start = time.perf_counter()
        result = work()
        xp.cuda.Device().synchronize()
        times.append(1e3 * (time.perf_counter() - start))
    checksum = float(abs(result).sum(dtype=float))
    print(f"{name}\t{times[0]:.4f}\t{statistics.median(times[1:]):.4f}\t{checksum:.9g}", flush=True)


table = pathlib.Path(__file__).parent / (sys.argv[2:] or ["calls.txt"])[0]
for row in table.read_text().splitlines():
    if not row or row.startswith("#"):
        continue
    row_name, row_inputs, _, row_code = row.split(" | ")
    if row_code != "None" and re.search(sys.argv[1], row_name):
        try:
            measure(row_name, row_inputs, row_code)
        except Exception as problem:
            print(f"{row_name}\tfailed in CuPy: {problem!r:.100}", flush=True)
        xp.get_default_memory_pool().free_all_blocks()
