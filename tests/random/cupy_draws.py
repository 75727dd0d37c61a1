"""Run each line of standard input with CuPy, and print a line of Octave for each result.

A line makes the generator `rs` again, or is an expression that draws from it.
"""

import sys

import cupy
import numpy as np

names = {"cp": cupy, "np": np}
for line in sys.stdin:
    if line.startswith(("rs =", "rs.seed")):
        exec(line, names)
        continue
    result = cupy.asnumpy(eval(line, names))
    print(f"{{'{result.dtype.name}', {list(result.shape)}, {list(result.tobytes(order='F'))}}}")
