"""Run cases in NumPy, and write them out for assert_as_numpy.

generate.py FAMILY FILE   writes a line of Octave for each case of cases/FAMILY.py to FILE, and the
                          elements of its arrays to FILE.bin
generate.py               prints the code of every family's cases

CPGPU_SEED draws other cases.
"""

import importlib
import os
import sys
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from oracle import Case, Draw, literal

REFUSALS = (ArithmeticError, IndexError, RuntimeError, TypeError, ValueError)


def cases_of(family: str) -> Iterator[Case]:
    seed = zlib.crc32((family + os.environ.get("CPGPU_SEED", "")).encode())
    yield from importlib.import_module(f"cases.{family}").cases(Draw(seed))


def is_host_value(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(type(entry) in (int, float, bool) for entry in value)
    return not isinstance(value, np.ndarray | np.generic)


def describe(value: object, pool: bytearray) -> str:
    """Spell a value as {kind, ...}, and add its elements to the pool."""
    if isinstance(value, np.dtype):
        value = value.name
    if is_host_value(value):
        return f"{{'host', {literal(value)}}}"
    if isinstance(value, tuple | list):
        return f"{{'cell', {{{', '.join(describe(entry, pool) for entry in value)}}}}}"
    array = np.asarray(value)
    start = len(pool)
    pool += (array.astype("float32") if array.dtype == "float16" else array).tobytes(order="F")
    return f"{{'{array.dtype.name}', {literal(array.shape)}, {start + 1}:{len(pool)}}}"


def line_for(case: Case, pool: bytearray) -> str:
    inputs = ", ".join(describe(array, pool) for array in case.inputs)
    outputs = "r"
    try:
        result = case.oracle(*(array.copy() for array in case.inputs))
    except REFUSALS as refusal:
        expected = f"{{'error', {literal(' '.join(str(refusal).split()))}}}"
    else:
        expected = describe(result, pool)
        if isinstance(result, tuple) and not is_host_value(result):
            outputs = f"[r{{1:{len(result)}}}]"
    code = literal(case.code.replace("OUTPUTS", outputs))
    return f"{{{code}, {{{inputs}}}, {expected}, {case.ulps}, {literal(case.of_largest)}}}\n"


def main(arguments: list[str]) -> None:
    warnings.simplefilter("ignore")
    if not arguments:
        folder = Path(__file__).with_name("cases")
        for module in sorted(folder.rglob("[a-z]*.py")):
            for case in cases_of(".".join(module.relative_to(folder).with_suffix("").parts)):
                print(case.code)
        return
    family, file = arguments
    pool = bytearray()
    Path(file).write_text("".join(line_for(case, pool) for case in cases_of(family)))
    Path(file + ".bin").write_bytes(pool)


if __name__ == "__main__":
    main(sys.argv[1:])
