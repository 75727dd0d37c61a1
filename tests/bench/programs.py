"""The CuPy twins of programs/, timed as peers.py times its own, with each one's peak memory.

usage: programs.py cupy [full|small] [NAME...]
"""
import sys

import numpy as np
import peers
from peers import size, spread, workload, xp


@workload
def wave():
    n = size(128, 4096)

    def propagate(p, u, v):
        p = p.copy()
        for step in range(1, 21):
            u = u + 0.4 * (p[1:] - p[:-1])
            v = v + 0.4 * (p[:, 1:] - p[:, :-1])
            p[1:-1, 1:-1] += 0.4 * (xp.diff(u[:, 1:-1], axis=0) + xp.diff(v[1:-1], axis=1))
            p[8, 8] = np.sin(step)
        return p**2

    return propagate, [spread((n, n), 1), np.zeros((n - 1, n)), np.zeros((n, n - 1))]


@workload
def life():
    def evolve(alive):
        for _ in range(20):
            column = alive.astype(float) + xp.roll(alive, 1, 0) + xp.roll(alive, -1, 0)
            around = column + xp.roll(column, 1, 1) + xp.roll(column, -1, 1) - alive
            alive = (around == 3) | (alive & (around == 2))
        return alive

    n = size(128, 4096)
    return evolve, [spread((n, n), 1) < 0.3]


@workload
def shrinkage():
    def clean(x):
        for _ in range(10):
            limit = 2.5 * xp.sqrt((x * x).mean())
            x = xp.clip(x, -limit, limit)
            x[abs(x) < 0.01 * limit] = 0
        return abs(x[x != 0])

    return clean, [(spread(size(2**14, 2**25), 1) - 0.5) ** 3]


@workload
def robust_scores():
    def score(X):
        Z = (X - X.mean(0)) / X.std(0, ddof=1)
        distance = xp.sqrt(((Z - xp.median(Z, 0)) ** 2).sum(1))
        return abs(Z[xp.argsort(-distance)[:500]]).cumsum(0)

    return score, [spread((size(2**10, 2**19), 64), 1) ** 2]


@workload
def barrier_option():
    def simulate(state):
        m = 2147483647
        price = lowest = 100 + 0 * state
        for _ in range(50):
            state = 16807 * state % m
            radius = xp.sqrt(-2 * xp.log(state / m))
            state = 16807 * state % m
            price = price * xp.exp(0.0002 + 0.03 * radius * xp.cos(2 * np.pi / m * state))
            lowest = xp.minimum(lowest, price)
        return xp.maximum(price - 100, 0) * (lowest > 80)

    return simulate, [1 + np.floor(2147483646 * spread(size(2**12, 2**22), 1))]


def main():
    pool = xp.get_default_memory_pool()
    for name in sys.argv[3:] or sorted(peers.WORKLOADS):
        pool.free_all_blocks()
        sys.argv[3:] = [name]
        peers.main()
        print(f"{name}.peak\t{pool.total_bytes()}", flush=True)


if __name__ == "__main__":
    main()
