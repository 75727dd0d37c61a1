"""Shares memory between the core and real tools in one process: CuPy and PyTorch on a GPU, and
NumPy on the cpu back end. Tools that are not installed are left out."""

import contextlib
import ctypes
import gc
import sys
import traceback
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.testing import assert_array_equal
from numpy.typing import NDArray

from core_library import (
    LEGACY,
    USED,
    Array,
    CoreError,
    Exposed,
    check,
    core,
    device,
    make,
    optional,
    python,
    use_stream,
)

ON_GPU = device()[0] == 2
DTYPES = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
DTYPES += ["bool", "float16", "float32", "float64", "complex64", "complex128"]


@dataclass
class Tool:
    name: str
    module: Any
    upload: Callable[[NDArray[Any]], Any]
    download: Callable[[Any], NDArray[Any]]
    address: Callable[[Any], int]
    adopt: Callable[[Exposed], Any]
    interface: Callable[[Any], dict[str, Any]]
    new_stream: Callable[[], Any] = contextlib.nullcontext
    pointer: Callable[[Any], int] = lambda _: 0


def tools() -> Iterator[Tool]:
    cupy, torch = optional("cupy") if ON_GPU else None, optional("torch")
    if not ON_GPU:
        yield Tool(
            "NumPy",
            np,
            np.array,
            np.array,
            lambda a: a.ctypes.data,
            np.asarray,
            lambda a: a.__array_interface__,
        )
    if cupy:
        yield Tool(
            "CuPy",
            cupy,
            cupy.array,
            cupy.asnumpy,
            lambda a: a.data.ptr,
            cupy.asarray,
            lambda a: a.__cuda_array_interface__,
            lambda: cupy.cuda.Stream(non_blocking=True),
            lambda stream: stream.ptr,
        )
    if torch and ON_GPU and torch.cuda.is_available():

        def adopt(exposed: Exposed) -> Any:
            # PyTorch does not read the interface's stream.
            check(core.cpg_wait())
            return torch.as_tensor(exposed, device="cuda")

        yield Tool(
            "PyTorch",
            torch,
            lambda host: torch.from_numpy(host.copy()).cuda(),
            lambda a: a.cpu().numpy(),
            lambda a: a.data_ptr(),
            adopt,
            lambda a: (torch.cuda.synchronize(), a.__cuda_array_interface__)[1],
            lambda: torch.cuda.stream(torch.cuda.Stream()),
            lambda _: torch.cuda.current_stream().cuda_stream,
        )


class Stats(ctypes.Structure):
    _fields_ = [
        (name, ctypes.c_int64)
        for name in ("launches", "compiles", "uploaded", "downloaded", "in_use", "peak")
    ]


def stats() -> Stats:
    gc.collect()
    core.cpg_get_stats.restype = Stats
    counts: Stats = core.cpg_get_stats()
    return counts


def sample(dtype: str = "float64", shape: tuple[int, ...] = (2, 3, 4)) -> NDArray[Any]:
    values = (np.arange(np.prod(shape, dtype=int)) % 7).reshape(shape)
    return np.array(values + 1j if dtype.startswith("complex") else values, dtype)


def test_every_type_goes_both_ways(tool: Tool) -> None:
    for dtype in DTYPES:
        for legacy in (False, True):
            host = sample(dtype)
            theirs = tool.module.from_dlpack(Array.upload(host, legacy))
            assert_array_equal(tool.download(theirs), host, strict=True)
            ours = Array.from_dlpack(tool.upload(host), legacy)
            assert_array_equal(ours.download(), host, strict=True)


def test_scalars_and_empty_arrays(tool: Tool) -> None:
    for shape in ((), (1,), (0,), (3, 0, 2)):
        host = sample(shape=shape)
        assert_array_equal(Array.from_dlpack(tool.upload(host)).download(), host, strict=True)
        theirs = tool.module.from_dlpack(Array.upload(host))
        assert_array_equal(tool.download(theirs), host, strict=True)


def test_views_are_shared_with_no_copy(tool: Tool) -> None:
    views: list[Callable[[Any], Any]] = [
        lambda a: a,
        lambda a: a.T,
        lambda a: a[1:, ::2],
        lambda a: a[:, 3],
    ]
    host = sample(shape=(5, 6))
    for view in views:
        theirs = view(tool.upload(host))
        before = stats()
        ours = Array.from_dlpack(theirs)
        again = tool.module.from_dlpack(ours)
        assert bytes(stats()) == bytes(before)
        assert tool.address(again) == tool.address(theirs)
        assert_array_equal(tool.download(again), view(host))
        assert_array_equal((ours + ours).download(), 2 * view(host))


def test_negative_strides(tool: Tool) -> None:
    host = sample(shape=(5, 6))
    if tool.name != "PyTorch":
        assert_array_equal(
            Array.from_dlpack(tool.upload(host)[::-1, ::-2]).download(), host[::-1, ::-2]
        )
    theirs = tool.module.from_dlpack(Array.from_dlpack(host[::-1]))
    assert_array_equal(tool.download(theirs), host[::-1])


def test_negative_strides_that_were_divided_as_unsigned(_: Tool) -> None:
    host = sample(shape=(6,))[::-2]
    capsule = host.__dlpack__()
    address = python.PyCapsule_GetPointer(capsule, LEGACY)
    strides = ctypes.POINTER(ctypes.c_int64).from_address(address + 32)
    strides[0] = (2**64 - 16) // 8
    ours = Array(make("cpg_from_dlpack_legacy", ctypes.c_void_p(address)))
    python.PyCapsule_SetName(capsule, USED[LEGACY])
    assert_array_equal(ours.download(), host)


def test_a_tensor_outlives_its_array_and_is_then_freed(tool: Tool) -> None:
    host, in_use = sample(shape=(20000,)), stats().in_use
    theirs = tool.module.from_dlpack(Array.upload(host))
    assert stats().in_use == in_use + host.nbytes
    Array.upload(-host)
    assert_array_equal(tool.download(theirs), host)
    del theirs
    assert stats().in_use == in_use


def test_pending_work_keeps_the_lenders_memory(tool: Tool) -> None:
    host = sample(shape=(20000,))
    theirs = tool.upload(host)
    ours = Array.from_dlpack(theirs)
    pending = ours + ours
    alive = weakref.ref(theirs)
    del theirs, ours
    gc.collect()
    tool.upload(-host)
    # PyTorch lends the tensor behind its Python object.
    assert alive() is not None or tool.name == "PyTorch"
    assert_array_equal(pending.download(), 2 * host)
    assert alive() is None


def test_shared_memory_is_never_written(tool: Tool) -> None:
    host, nine = sample(shape=(20000,)), Array.upload(np.array(9.0))
    ours = Array.upload(host)
    exported = tool.module.from_dlpack(ours)
    imported = tool.upload(host)
    for array, theirs in ((ours, exported), (Array.from_dlpack(imported), imported)):
        array.assign_first(nine)
        assert array.download()[0] == 9
        assert_array_equal(tool.download(theirs), host)
    # The operand dies with this kernel, which would otherwise take its buffer.
    total = Array.from_dlpack(imported) + nine
    assert_array_equal(total.download(), host + 9)
    assert_array_equal(tool.download(imported), host)


def test_the_array_interface(tool: Tool) -> None:
    for dtype in ("int8", "float32", "complex128"):
        host = sample(dtype)
        ours = Array.upload(host)
        exposed = Exposed(ours + ours)
        theirs = tool.adopt(exposed)
        assert tool.address(theirs) == exposed.fields.data
        assert_array_equal(tool.download(theirs), 2 * host, strict=True)
        for view in (tool.upload(host), tool.upload(host)[:, ::2]):
            borrowed = Array.from_interface(tool.interface(view))
            assert Exposed(borrowed).fields.data == tool.address(view)
            assert_array_equal(borrowed.download(), tool.download(view), strict=True)


def test_what_has_no_counterpart_is_refused(tool: Tool) -> None:
    theirs = tool.upload(sample())
    fields = tool.interface(theirs)
    changes: list[tuple[dict[str, Any], str]] = [
        ({"typestr": ">f8"}, "no type"),
        ({"strides": (3, 8, 8)}, "whole number"),
        ({"strides": (1 << 62, 1 << 62, 1 << 62)}, "large"),
        ({"data": (tool.address(theirs) + 1, False)}, "aligned"),
        ({"data": (0, False)}, "no data"),
    ]
    for change, cause in changes:
        try:
            Array.from_interface(fields | change)
        except CoreError as error:
            assert cause in str(error), error
        else:
            raise AssertionError(f"{change} was accepted")


def test_each_side_waits_for_the_others_stream(tool: Tool) -> None:
    """On a GPU the products take milliseconds, so a read that did not wait would come first."""
    n = 4096 if ON_GPU else 64
    for turn in range(1, 4):
        host = np.full((n, n), float(turn))
        with tool.new_stream() as stream:
            theirs = tool.upload(host)
            ours = Array.from_dlpack(theirs @ theirs @ theirs)
            assert (ours.download() == turn**3 * n**2).all()
            ours = Array.upload(host)
            assert (
                tool.download(tool.module.from_dlpack(ours @ ours @ ours)) == turn**3 * n**2
            ).all()
            square = ours @ ours
            use_stream(tool.pointer(stream))
            try:
                cube = square @ ours
            finally:
                use_stream(None)
            assert (cube.download() == turn**3 * n**2).all()


def main() -> int:
    outcomes = []
    for tool in tools():
        print(f"with {tool.name} {tool.module.__version__}")
        for name, test in list(globals().items()):
            if not name.startswith("test_"):
                continue
            try:
                test(tool)
                outcomes.append(True)
            except Exception:
                print(f"{name} failed with {tool.name}:\n{traceback.format_exc()}", flush=True)
                outcomes.append(False)
    if not outcomes:
        print("----- skipped: neither CuPy nor PyTorch is installed")
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return int(not all(outcomes))


if __name__ == "__main__":
    sys.exit(main())
