"""Every parameter in NumPy's and SciPy's signatures can be given by its keyword.

The names are not spelt with "cp.", so that they do not count as a function's case.
"""

import inspect
import pkgutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from oracle import Case, Draw, call, literal, script

MODULES = """numpy numpy.linalg numpy.fft numpy.random numpy.lib.stride_tricks numpy.testing
    numpy.polynomial.polynomial numpy.polynomial.polyutils scipy.fft scipy.linalg scipy.ndimage
    scipy.signal scipy.signal.windows scipy.sparse scipy.sparse.linalg scipy.spatial.distance
    scipy.special"""
# These are about records, masked arrays, Python's objects or the sharing of memory.
MEANINGLESS = {
    "array": "ndmax",
    "array2string": "formatter legacy",
    "show_config": "mode",
    "dot": "out",
    "outer": "out",
    "isneginf": "out",
    "isposinf": "out",
    "dtype": "align copy",
    "from_dlpack": "copy",
    "genfromtxt": "excludelist deletechars replace_space defaultfmt case_sensitive",
}


def our_names() -> set[str]:
    source = Path(__file__).parents[3] / "inst"
    tables = " ".join(file.read_text() for file in source.glob("cp*/**/*.table"))
    return (
        {file.stem for file in source.glob("cp*/**/*.m")}
        | {word.rpartition(".")[2] for word in tables.split()}
        | {file.stem for file in source.glob("cupyx/**/*.m")}
    )


def rows_of(module: str, ours: set[str]) -> Iterator[tuple[str, str, str]]:
    """Give each function's name, its required parameters and its optional ones."""
    for name in sorted(ours):
        function = getattr(pkgutil.resolve_name(module), name, None)
        is_ufunc = isinstance(function, np.ufunc)
        # SciPy's ufuncs go by the names in their documentation. These two have other forms.
        if (
            not callable(function)
            or name in ("arange", "where")
            or (is_ufunc and module != "numpy")
        ):
            continue
        if isinstance(function, type) and issubclass(function, np.generic):
            continue
        try:
            parameters = inspect.signature(function).parameters.values()
        except ValueError:
            continue
        required = [
            p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL
        ]
        optional = [p.name for p in parameters if p.default is not p.empty]
        if is_ufunc:
            optional = ["dtype", "casting", "order", "out"]
        elif module != "numpy":
            optional = []
        optional = [word for word in optional if word not in MEANINGLESS.get(name, "").split()]
        yield name, " ".join(required), " ".join(optional)


def cases(draw: Draw) -> Iterator[Case]:
    ours = our_names()
    for module in MODULES.split():
        if rows := list(rows_of(module, ours)):
            yield script(f"refused_keywords ({literal(module)}, {literal(rows)})", lambda: "none")
    x = draw.array("float64", (2, 3))
    yield call("full", shape=(2, 3), fill_value=1)
    yield call("full", 2, dtype="int8", fill_value=1)
    yield call("sum", axis=0, a=x)
    yield call("reshape", x, shape=(3, 2))
    yield call("arange", stop=5, step=2)
    yield call("pad", mode="edge", pad_width=1, array=x)
    yield call("linalg.solve", b=x[0, :2], a=x[:, :2]).within(1000, of_largest=True)
    yield call("fft.fft", n=4, a=x).within(16, of_largest=True)
    yield call("full", shape=(2, 3))
    yield script(
        "cp.where ('y', 0, 'condition', a > 0, 'x', a)", lambda a: np.where(a > 0, a, 0), x
    )
    yield script("cupyx.scipy.special.expit ('x', 0 * a)", lambda a: 0 * a + 0.5, x)
