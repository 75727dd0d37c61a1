"""libcpgpu.so through ctypes: just enough to exchange arrays with other tools."""

import ctypes
import importlib
from ctypes import byref, c_bool, c_char, c_char_p, c_int, c_int32, c_int64, c_ssize_t
from ctypes import c_void_p as Pointer
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_RANK = 32
LEGACY_STREAM = 1
Release = ctypes.CFUNCTYPE(None, Pointer)

core = ctypes.CDLL(str(Path(__file__).resolve().parents[2] / "build/inst/libcpgpu.so"))
python = ctypes.pythonapi


class Shape(ctypes.Structure):
    _fields_ = [("rank", c_int), ("dims", c_int64 * MAX_RANK)]


class Interface(ctypes.Structure):
    _fields_ = [
        ("data", Pointer),
        ("typestr", c_char * 8),
        ("rank", c_int32),
        ("row_major", c_bool),
        ("shape", c_int64 * MAX_RANK),
        ("strides", c_int64 * MAX_RANK),
        ("stream", c_ssize_t),
        ("owner", Pointer),
        ("release", Release),
    ]


for text_function in (core.cpg_last_error, core.cpg_dtype_name, core.cpg_operation_name):
    text_function.restype = c_char_p
core.cpg_shape_of.restype = Shape
core.cpg_stream_pointer.restype = c_ssize_t
python.PyCapsule_New.restype = ctypes.py_object
python.PyCapsule_New.argtypes = [Pointer, c_char_p, Pointer]
python.PyCapsule_GetName.restype = c_char_p
python.PyCapsule_GetName.argtypes = [ctypes.py_object]
python.PyCapsule_GetPointer.restype = Pointer
python.PyCapsule_GetPointer.argtypes = [ctypes.py_object, c_char_p]
python.PyCapsule_SetName.argtypes = [ctypes.py_object, c_char_p]

# A capsule borrows its name, so these last as long as the process.
VERSIONED, LEGACY = b"dltensor_versioned", b"dltensor"
USED = {name: b"used_" + name for name in (VERSIONED, LEGACY)}


class CoreError(Exception):
    pass


def check(status: int) -> None:
    if status != 0:
        raise CoreError(core.cpg_last_error().decode())


def make(function: str, *arguments: object) -> Pointer:
    out = Pointer()
    check(core[function](*arguments, byref(out)))
    return out


def number_of(name: str, namer: str) -> int:
    return next(k for k in range(256) if getattr(core, namer)(k) == name.encode())


def device() -> tuple[int, int]:
    pair = (c_int32 * 2)()
    check(core.cpg_dlpack_device(pair))
    return pair[0], pair[1]


def current_stream() -> int:
    stream = make("cpg_current_stream")
    pointer: int = core.cpg_stream_pointer(stream)
    core.cpg_release_stream(stream)
    return pointer


def use_stream(pointer: int | None) -> None:
    """None is the library's own."""
    if pointer is None:
        stream = make("cpg_default_stream")
    else:
        stream = make("cpg_external_stream", c_ssize_t(pointer))
    check(core.cpg_use_stream(stream))
    core.cpg_release_stream(stream)


def optional(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        return None


class Array:
    """An array of the core, which speaks DLPack as Python's array libraries do."""

    def __init__(self, handle: Pointer, legacy: bool = False) -> None:
        self.handle = handle
        self.legacy = legacy

    def __del__(self) -> None:
        core.cpg_release(self.handle)

    @staticmethod
    def upload(host: NDArray[Any], legacy: bool = False) -> "Array":
        dtype = number_of(host.dtype.name, "cpg_dtype_name")
        shape = Shape(host.ndim, (c_int64 * MAX_RANK)(*host.shape))
        return Array(make("cpg_upload", dtype, byref(shape), host.tobytes("F")), legacy)

    @staticmethod
    def from_dlpack(tensor: Any, legacy: bool = False) -> "Array":
        options: dict[str, object] = {} if legacy else {"max_version": (1, 0)}
        if tensor.__dlpack_device__()[0] != 1:
            options["stream"] = current_stream()
        capsule = tensor.__dlpack__(**options)
        name = python.PyCapsule_GetName(capsule)
        managed = Pointer(python.PyCapsule_GetPointer(capsule, name))
        handle = make("cpg_from_dlpack_legacy" if name == LEGACY else "cpg_from_dlpack", managed)
        python.PyCapsule_SetName(capsule, USED[name])
        return Array(handle)

    @staticmethod
    def from_interface(given: dict[str, Any]) -> "Array":
        """The caller keeps the memory alive."""
        fields = Interface(given["data"][0], given["typestr"].encode(), len(given["shape"]))
        fields.row_major = given.get("strides") is None
        fields.shape = (c_int64 * MAX_RANK)(*given["shape"])
        fields.strides = (c_int64 * MAX_RANK)(*(given.get("strides") or ()))
        fields.stream = given.get("stream") or 0
        return Array(make("cpg_from_array_interface", byref(fields)))

    def __dlpack_device__(self) -> tuple[int, int]:
        return device()

    def __dlpack__(
        self, stream: int | None = None, max_version: object = None, **_: object
    ) -> object:
        """The capsule has no destructor, so it must be consumed."""
        legacy = self.legacy or max_version is None
        consumer = c_ssize_t(LEGACY_STREAM if stream is None else stream)
        managed = make("cpg_to_dlpack_legacy" if legacy else "cpg_to_dlpack", self.handle, consumer)
        return python.PyCapsule_New(managed, LEGACY if legacy else VERSIONED, None)

    def download(self) -> NDArray[Any]:
        shape, dtype = core.cpg_shape_of(self.handle), core.cpg_dtype_of(self.handle)
        host = np.empty(shape.dims[: shape.rank], core.cpg_dtype_name(dtype).decode(), order="F")
        check(core.cpg_download(self.handle, dtype, Pointer(host.ctypes.data)))
        return host

    def assign_first(self, value: "Array") -> None:
        """Writes the first element of a vector, in place if the core may."""
        span = (c_int64 * 3)(0, 1, 1)
        check(core.cpg_assign(byref(self.handle), span, value.handle))

    def __add__(self, other: "Array") -> "Array":
        plus = number_of("plus", "cpg_operation_name")
        return Array(make("cpg_numpy_binary", plus, self.handle, other.handle))

    def __matmul__(self, other: "Array") -> "Array":
        return Array(make("cpg_numpy_matmul", self.handle, other.handle))


class Exposed:
    """The array interface of an array, whose memory lasts as long as this does."""

    def __init__(self, array: Array) -> None:
        self.fields = Interface()
        check(core.cpg_to_array_interface(array.handle, byref(self.fields)))
        described = {
            "version": 3,
            "shape": tuple(self.fields.shape[: self.fields.rank]),
            "strides": tuple(self.fields.strides[: self.fields.rank]),
            "typestr": self.fields.typestr.decode(),
            "data": (self.fields.data or 0, False),
        }
        if self.fields.stream:
            self.__cuda_array_interface__ = described | {"stream": self.fields.stream}
        else:
            self.__array_interface__ = described

    def __del__(self) -> None:
        if self.fields.release:
            self.fields.release(self.fields.owner)
