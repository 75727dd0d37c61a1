"""Times CuPy's NCCL on two processes, as time_sums.m does. Each argument is COUNT,CALLS,ROUNDS."""

import multiprocessing
import os
import statistics
import sys
import time
from typing import Any


def run(rank: int, pipe: Any, cases: list[str]) -> None:
    import cupy
    from cupy.cuda import nccl

    cards = cupy.cuda.runtime.getDeviceCount()
    if cards == 1:
        os.environ["NCCL_HOSTID"] = f"cupy-rank-{rank}"
    cupy.cuda.Device(rank % cards).use()
    name = pipe.recv() if rank else nccl.get_unique_id()
    if rank == 0:
        pipe.send(name)
    team = nccl.NcclCommunicator(2, name, rank)
    stream = cupy.cuda.get_current_stream()
    for case in cases:
        count, calls, rounds = map(int, case.split(","))
        x = cupy.full(count, rank + 1, dtype=cupy.float32)
        y = cupy.empty_like(x)
        seconds = []
        for _ in range(2 + rounds):
            start = time.perf_counter()
            for _ in range(calls):
                team.allReduce(
                    x.data.ptr, y.data.ptr, count, nccl.NCCL_FLOAT32, nccl.NCCL_SUM, stream.ptr
                )
            stream.synchronize()
            seconds.append((time.perf_counter() - start) / calls)
        assert y[-1].item() == 3
        if rank == 0:
            print(f"seconds {statistics.median(seconds[2:]):.9f}", flush=True)
    team.destroy()


if __name__ == "__main__":
    context = multiprocessing.get_context("spawn")
    first, second = context.Pipe()
    other = context.Process(target=run, args=(1, second, sys.argv[1:]), daemon=True)
    other.start()
    second.close()
    run(0, first, sys.argv[1:])
    other.join()
