"""Numbers as text: tables that are read and written, and NumPy's printing."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np

from cases._breadth import IS_WIDE, ROUNDS
from oracle import DTYPES, Array, Case, Draw, call, literal, script

TABLES: list[tuple[str, dict[str, Any]]] = [
    ("1 2\n3\t 4  \n\n # note\n5 6 # more", {}),
    ("1.5e3, -.5\r\n+inf,NaN\r\n-Infinity , 7.\r\n1e999,-1e-999", {"delimiter": ","}),
    ("x;y;z\n1;2;3\n4;5;6;7\n", {"delimiter": ";", "skiprows": 1, "usecols": (2, -3)}),
    ("1 2 3\n", {}),
    ("1\n2\n", {"ndmin": 2}),
    ("7", {"dtype": "float16"}),
    ("# nothing\n", {}),
    ("1 2\n\n3 4\nx\n", {"max_rows": 2, "unpack": True}),
    ("1 2 % a\n// b\n3 4", {"comments": ("%", "//")}),
    ('"1,#",2\n"a","3"\n', {"delimiter": ",", "quotechar": '"', "usecols": 1}),
    ("9223372036854775807 -9223372036854775808 9007199254740993", {"dtype": "int64"}),
    ("9223372036854775808", {"dtype": "int64"}),
    ("18446744073709551615 +1", {"dtype": "uint64"}),
    ("18446744073709551616", {"dtype": "uint64"}),
    ("0 2", {"dtype": "bool"}),
    ("200", {"dtype": "int8"}),
    ("1.5", {"dtype": "int32"}),
    ("(1+2j) -3j 4 1e-2-1e+2j (nan+-infj)", {"dtype": "complex128"}),
    ("1 2\n3\n", {}),
    ("1,5 2", {}),
    ("1-2", {}),
    ("1,,2", {"delimiter": ","}),
    ("1 2", {"usecols": 2}),
]
GAPS: list[tuple[str, dict[str, Any]]] = [
    ("1,,3\n4, x ,\n", {"delimiter": ","}),
    ("1,,3\n4,5,\n", {"delimiter": ",", "dtype": "int32"}),
    ("1,,3\n,5,\n", {"delimiter": ",", "filling_values": (7, 8, 9)}),
    ("a b\n1 2\n3 4\nend\n", {"skip_header": 1, "skip_footer": 1, "usecols": -1}),
    ("  1 2345\n 67  8\n", {"delimiter": (3, 3, 2)}),
    ("1234\n5678", {"delimiter": 2, "max_rows": 1}),
    ("1::2\n3::4", {"delimiter": "::", "unpack": True}),
    ("1 NA\n", {"missing_values": "NA", "loose": False}),
    ("1 x\n", {"missing_values": "NA", "loose": False}),
    ("True false\n", {"dtype": "bool"}),
    ("1 2\n3\n", {}),
]


def as_bytes(text: str) -> Array:
    return np.frombuffer(text.encode(), "uint8")


def spelt(keywords: dict[str, Any]) -> str:
    return "".join(f", {literal(name)}, {literal(value)}" for name, value in keywords.items())


def reading(name: str, text: str, keywords: dict[str, Any]) -> Case:
    code = f"through_file (@(file) cp.{name} (file{spelt(keywords)}), gather (a))"
    read = getattr(np, name)
    return script(code, lambda _: read(io.StringIO(text, None), **keywords), as_bytes(text)).within(
        0
    )


def writing(x: Array, **keywords: object) -> Case:
    def oracle(x: Array) -> Array:
        stream = io.StringIO()
        options: dict[str, Any] = keywords
        np.savetxt(stream, x, **options)
        return as_bytes(stream.getvalue())

    code = f"cp.ravel (bytes_from (@(file) cp.savetxt (file, a{spelt(keywords)})))"
    return script(code, oracle, x)


def printed(name: str, x: Array, **keywords: object) -> Case:
    """Make a case of text that may have several lines."""
    code = f"cp.ravel (uint8 (cp.{name} (a{spelt(keywords)})))"
    return script(code, lambda x: as_bytes(getattr(np, name)(x, **keywords)), x)


def printing(draw: Draw) -> Iterator[Case]:
    for dtype in DTYPES if IS_WIDE else ["bool", "int16", "float32", "complex128"]:
        x = draw.array(dtype, draw.shape(0, 3), edges=draw.chance(0.5))
        yield printed("array_repr", x)
        yield printed("array_str", x, precision=draw.integer(0, 4), suppress_small=draw.chance(0.5))
        mode = draw.choice(["maxprec", "fixed", "unique", "maxprec_equal"])
        yield printed(
            "array2string",
            x,
            max_line_width=30,
            separator=", ",
            sign=draw.choice("-+ "),
            floatmode=mode,
            threshold=9,
            edgeitems=1,
        )
        yield writing(
            draw.array(dtype, draw.shape(1, 2, empty=False), edges=True),
            fmt=draw.choice(["%.18e", "%s", "%8.2f", "%g"]),
        )
    for dtype in ("float16", "float32", "float64"):
        x = (draw.array(dtype, (), edges=True) * 10.0 ** draw.integer(-5, 4)).astype(dtype)[()]
        options = {
            "trim": draw.choice("k.0-"),
            "sign": draw.chance(0.5),
            "pad_left": draw.choice([None, 4]),
        }
        yield call("format_float_positional", x, pad_right=draw.choice([None, 9]), **options)
        yield call("format_float_positional", x, 3, False, draw.chance(0.5), **options)
        yield call("format_float_scientific", x, exp_digits=3, min_digits=4)
        yield call("format_float_scientific", x, 2, False, **options)


def cases(draw: Draw) -> Iterator[Case]:
    for text, keywords in TABLES:
        yield reading("loadtxt", text, keywords)
    for text, keywords in GAPS:
        yield reading("genfromtxt", text, keywords)
    yield script(
        "cp.loadtxt ({'1 ab', '2 c'}, 'converters', {1, @numel})",
        lambda: np.loadtxt(["1 ab", "2 c"], converters={1: len}),
    )
    yield call("fromstring", " 1  2.5 ", sep=" ")
    yield call("fromstring", "1 , 2,3,", "int16", sep=",")
    yield call("fromstring", "1, 2,3", count=2, sep=",")
    yield call("fromstring", "1 x", sep=" ")
    yield script(
        "through_file (@(file) cp.fromfile (file, 'sep', ' '), \"1 2\\n3\")",
        lambda: np.arange(1.0, 4),
    )
    x = np.array([[1.9, -2.5], [1e10, -0.5]])
    yield writing(x, fmt="%d", delimiter="%", header="a b", footer="c", comments="% ")
    yield writing(x, fmt=("%+06.1f", "%-5i"), newline=";")
    yield writing(x, fmt="%.1E is %s")
    yield writing(x, fmt="%f %f %f")
    yield writing(np.array([2**64 - 1, 1], "uint64"), fmt="%d")
    yield writing(np.array([-(2**63), 2**63 - 1]), fmt="%d")
    yield writing(x[:0])
    yield writing(x[None])
    yield printed("array_repr", np.arange(2002, dtype="int16").reshape(2, -1))
    yield printed("array_repr", np.zeros((0, 2)))
    yield printed("array_str", np.linspace(0, 1, 40))
    for _ in ROUNDS:
        yield from printing(draw)
