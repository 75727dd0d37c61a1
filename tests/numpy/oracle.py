"""What a module of cases is made of: one computation, spelt for NumPy and for cpgpu."""

from __future__ import annotations

import pkgutil
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
T = TypeVar("T")

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
REALS = ["float16", "float32", "float64"]
COMPLEXES = ["complex64", "complex128"]
DTYPES = ["bool", *INTEGERS, *REALS, *COMPLEXES]


@dataclass(frozen=True)
class Case:
    """Octave `code` that sets r from the inputs a, b, c, ..., and the `oracle` that gives r.

    An array, or a NumPy scalar, must be matched in shape, dtype and values. Python's numbers,
    strings and tuples of numbers stand for host values, and other sequences for cells. If the
    oracle raises, so must the code.
    """

    code: str
    oracle: Callable[..., object]
    inputs: Sequence[Array]
    ulps: float = 4
    of_largest: bool = False

    def within(self, ulps: float, *, of_largest: bool = False) -> Case:
        """Allow so many units in the last place of each element, or of the largest one.

        With none, the signs of zeros must agree too.
        """
        return replace(self, ulps=ulps, of_largest=of_largest)


def script(code: str, oracle: Callable[..., object], *inputs: Array) -> Case:
    """Make a case of statements that set r, or of one expression."""
    return Case(code if code.endswith(";") else f"r = {code};", oracle, inputs)


def literal(value: object, inputs: list[Array] | None = None) -> str:
    """Spell a Python value in Octave. Arrays join `inputs`, and are spelt by their names."""
    if isinstance(value, np.ndarray | np.generic) and inputs is not None:
        inputs.append(np.asarray(value))
        return string.ascii_lowercase[len(inputs) - 1]
    if isinstance(value, tuple | list):
        entries = ", ".join(literal(entry, inputs) for entry in value)
        if not all(isinstance(entry, int | float) for entry in value):
            return f"{{{entries}}}"
        return f"[{entries}]" if value else "zeros(1, 0)"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, complex):
        return f"complex({value.real!r}, {value.imag!r})"
    if isinstance(value, int) and abs(value) > 2**53:
        return f"{'int64' if value < 2**63 else 'uint64'}({value})"
    return "[]" if value is None else repr(value).lower()


def call(name: str, /, *arguments: object, **keywords: object) -> Case:
    """Make a case of cp.NAME against np.NAME, or of cupyx.NAME if NAME begins with "scipy.".

    A tuple of results stands for several outputs.
    A whole float counts as an int in Octave, so pass scalars such as 2.5.
    """
    inputs: list[Array] = []
    pairs = [part for pair in keywords.items() for part in pair]
    spelt = ", ".join(literal(argument, inputs) for argument in [*arguments, *pairs])
    is_scipys = name.startswith("scipy.")
    function = pkgutil.resolve_name(name if is_scipys else f"numpy.{name}")
    code = f"OUTPUTS = {'cupyx' if is_scipys else 'cp'}.{name} ({spelt});"
    return Case(code, lambda *_: function(*arguments, **keywords), inputs)


class Draw:
    """Seeded choices."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def integer(self, lowest: int, highest: int) -> int:
        """Choose from `lowest` to `highest`, both included."""
        return int(self.rng.integers(lowest, highest + 1))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def shape(self, fewest: int = 0, most: int = 4, *, empty: bool = True) -> Shape:
        """Choose a shape of `fewest` to `most` axes, which is now and then empty."""
        rank = self.integer(fewest, most)
        return tuple(0 if empty and self.chance(0.03) else self.integer(1, 4) for _ in range(rank))

    def array(self, dtype: str, shape: Shape, *, edges: bool = False) -> Array:
        """Choose small values, and with `edges` also the limits, zeros, halves, Inf and NaN."""
        kind = np.dtype(dtype).kind
        if kind == "b":
            return np.asarray(self.rng.random(shape) < 0.5)
        if kind == "c":
            part = np.finfo(dtype).dtype.name
            result = self.array(part, shape, edges=edges).astype(dtype)
            result.imag = self.array(part, shape, edges=edges)
            return result
        if kind == "f":
            usual = np.asarray(3 * self.rng.standard_normal(shape), dtype)
            rare = np.array([0, -0.0, 1, -1, 0.5, 2.5, -1.5, np.inf, -np.inf, np.nan], dtype)
        else:
            limits = np.iinfo(dtype)
            usual = np.asarray(self.rng.integers(max(limits.min, -9), 10, shape), dtype)
            rare = np.array([0, 1, limits.min, limits.max, limits.max - 1, limits.max // 2], dtype)
        if not edges:
            return usual
        return np.where(self.rng.random(shape) < 0.4, self.rng.choice(rare, shape), usual)
