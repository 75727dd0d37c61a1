"""Files in the .npy format, which pass between the two sides as arrays of bytes."""

import io
import zipfile
from collections.abc import Iterator

import numpy as np

from oracle import DTYPES, Array, Case, Draw, script

LOAD = "load_bytes (gather (a))"


def written(x: Array, version: tuple[int, int] | None = None) -> Array:
    stream = io.BytesIO()
    np.lib.format.write_array(stream, x, version)
    return np.frombuffer(stream.getvalue(), "uint8")


def read(contents: Array) -> Array:
    x: Array = np.load(io.BytesIO(contents.tobytes()))
    narrowed = {"g": "float64", "G": "complex128"}
    return x.astype(narrowed.get(x.dtype.char, x.dtype.newbyteorder("=")))


def as_array(contents: bytes) -> Array:
    return np.frombuffer(contents, "uint8")


def with_header(text: str) -> Array:
    length = len(text).to_bytes(2, "little")
    return as_array(b"\x93NUMPY\1\0" + length + text.encode("latin1") + bytes(range(1, 65)))


def refuse(_: Array) -> Array:
    raise ValueError("the archive is damaged")


def headers() -> Iterator[Case]:
    spellings = """? b B h H i I l L q Q n N p P e f d F D >d =f |u1 <b1 >H f08 int uint float
        complex half single double intc short ulonglong csingle float32 bool f3 u <float32x"""
    for descr in spellings.split():
        text = f"{{'descr': '{descr}', 'fortran_order': False, 'shape': (2,)}}"
        yield script(LOAD, read, with_header(text))
    for text in [
        "{u'descr': u'<i2', u'fortran_order': True, u'shape': (2L, 3L)}",
        "{'descr': '<' \"i2\", # caf\xe9\n 'fortran_order': (False), 'shape': ((0x2), +1_0,),}  \n",
        '({"""descr""": r">u2", "shape": (9,), "shape": (), "fortran_order": \\\n False})',
        r"{'d\x65scr': '\074i4', 'fortran_order': False, 'shape': (0b1, 0o2, 00)}",
        "{'descr': ('<i2', ()), 'fortran_order': False, 'shape': (2,)}",
        "{'descr': '<i2', 'fortran_order': 0, 'shape': (2,)}",
        "{'descr': '<i2', 'fortran_order': False, 'shape': [2]}",
        "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), 'more': 1}",
    ]:
        yield script(LOAD, read, with_header(text))
    long = np.array([0, -0.0, 1 / 3, -1e300, 5e-324, np.inf, np.nan], np.longdouble)
    for x in (long, long[2:3] / 7, np.square(long), long[2:5] * (1 - 2j)):
        for byte_order in "<>":
            yield script(LOAD, read, written(x.astype(byte_order + x.dtype.str[1:]))).within(0)


def archives(draw: Draw) -> Iterator[Case]:
    arrays = [
        draw.array(dtype, draw.shape(), edges=True) for dtype in ("bool", "float16", "complex64")
    ]
    arrays += [np.asfortranarray(draw.array("int32", (300, 70))).astype(">i4"), np.zeros((0, 2))]
    natives = [x.astype(x.dtype.newbyteorder("=")) for x in arrays]
    load = f"struct2cell ({LOAD})"
    for save in (np.savez, np.savez_compressed):
        stream = io.BytesIO()
        save(stream, *arrays)
        yield script(load, lambda _: natives, as_array(stream.getvalue()))
        yield script(load, refuse, as_array(stream.getvalue()[:-30]))
    stream = io.BytesIO()
    names = ["../up", "/etc/x", "caf\xe9 1"]
    with zipfile.ZipFile(stream, "w") as archive:
        for name in names:
            archive.writestr(f"{name}.npy", written(np.array([0x7777])).tobytes())
    yield script(
        f"strjoin (fieldnames ({LOAD}))", lambda _: " ".join(names), as_array(stream.getvalue())
    )
    yield script(load, refuse, as_array(stream.getvalue().replace(b"ww", b"wx")))


def from_buffer(contents: Array, dtype: str, count: int, offset: int) -> Case:
    def oracle(a: Array) -> Array:
        x: Array = np.frombuffer(a, dtype, count, offset)
        return x.astype(x.dtype.newbyteorder("="))

    code = f"cp.frombuffer (gather (a), 'offset', {offset}, 'dtype', '{dtype}', 'count', {count})"
    return script(code, oracle, contents)


def raw(draw: Draw) -> Iterator[Case]:
    contents = draw.rng.integers(0, 100, 26, "uint8")
    for options in [("int16", -1, 0), (">u4", 2, 3), ("float64", -1, 0), ("f2", 20, 2)]:
        yield from_buffer(contents, *options)
    code = "through_file (@(file) cp.fromfile (file, '>i4', 'offset', 4), gather (a))"
    yield script(code, lambda a: a[4:24].view(">i4").astype("int32"), contents)


def cases(draw: Draw) -> Iterator[Case]:
    yield from headers()
    yield from archives(draw)
    yield from raw(draw)
    for dtype in DTYPES:
        for byte_order in "<>":
            for fortran in (False, True):
                x = draw.array(dtype, draw.shape(), edges=True)
                x = x.astype(byte_order + x.dtype.str[1:], "F" if fortran else "C")
                yield script(LOAD, read, written(x, (draw.integer(1, 3), 0))).within(0)
        # These are the very bytes that NumPy writes, but for the sign and payload of a NaN.
        for rank in range(3):
            x = draw.array(dtype, draw.shape(rank, rank + rank // 2), edges=True)
            x = np.where(np.isnan(x), x.dtype.type(1), x)
            yield script("cp.asarray (saved_bytes (a))", written, x)
    halves = np.arange(2**16, dtype="uint16").view("float16")
    yield script(LOAD, read, written(halves)).within(0)
    yield script("cp.asarray (saved_bytes (a))", written, halves[~np.isnan(halves)])
    whole = written(draw.array("int16", (2, 3)))
    for length in [3, 7, 9, 40, 128, 139]:
        yield script(LOAD, read, whole[:length])
    yield script(LOAD, read, np.concatenate([whole, whole]))
    yield script(LOAD, read, written(np.array([{}, 1], dtype=object)))
