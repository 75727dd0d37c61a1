"""The twins of loops/, timed as peers.py times its own.

usage: loops.py cupy|jax|numpy [full|small] [NAME...]
Each is written once. For JAX the loops are lax.fori_loop and lax.while_loop, compiled whole; for
the others they are Python's.
"""
import numpy as np
import peers
from peers import PEER, assign, jit, size, spread, workload, xp

if PEER == "jax":
    from jax.lax import cond, fori_loop, while_loop
else:

    def fori_loop(first, end, body, state):
        for k in range(first, end):
            state = body(k, state)
        return state

    def while_loop(goes_on, body, state):
        while goes_on(state):
            state = body(state)
        return state

    def cond(truth, yes, no):
        return yes() if truth else no()


peers.WORKLOADS.clear()


@workload
def tridiagonal():
    n = size(50, 1000)

    @jit
    def diffuse(u, rate):
        def forward(k, state):
            u, upper = state
            pivot = 1 + rate[k] * (2 + upper[k - 1])
            return assign(u, k, (u[k] + rate[k] * u[k - 1]) / pivot), assign(upper, k, -rate[k] / pivot)

        def step(_, state):
            u, upper = state
            first = 1 + 2 * rate[0]
            u, upper = fori_loop(1, n, forward, (assign(u, 0, u[0] / first), assign(upper, 0, -rate[0] / first)))

            def backward(k, u):
                return assign(u, n - k, u[n - k] - upper[n - k] * u[n - k + 1])

            return fori_loop(2, n + 1, backward, u), upper

        return fori_loop(0, 4, step, (u.copy(), 0 * u))[0]

    return diffuse, [spread(n, 1), 0.5 + spread(n, 2)]


@workload
def time_warp():
    n = size(12, 64)

    @jit
    def align(a, b):
        def column(j, cost):
            def element(i, cost):
                side, corner = xp.minimum(cost[i - 1, j], cost[i, j - 1]), cost[i - 1, j - 1]
                return assign(cost, (i, j), cond(corner < side, lambda: corner, lambda: side) + abs(a[i] - b[j]))

            return fori_loop(1, n, element, assign(cost, (0, j), cost[0, j] + cost[0, j - 1]))

        return fori_loop(1, n, column, abs(a[:, None] - b).cumsum(0))

    return align, [spread(n, 1), spread(n, 2)]


@workload
def elimination():
    n = size(10, 64)

    @jit
    def invert(M):
        # JAX's slices have fixed lengths, so it takes whole rows. The pivot's is zero before column k.
        def pivot(k, M):
            part = slice(None) if PEER == "jax" else slice(k, None)

            def row(i, M):
                return cond(i == k, lambda: M, lambda: assign(M, (i, part), M[i, part] - M[i, k] * M[k, part]))

            return fori_loop(0, n, row, assign(M, k, M[k] / M[k, k]))

        return abs(fori_loop(0, n, pivot, M.copy())[:, n:])

    return invert, [np.hstack([spread((n, n), 1) + n * np.eye(n), np.eye(n)])]


@workload
def pendulums():
    n, dt = size(100, 8192), 0.01
    cos = xp.cos if PEER == "jax" else np.cos

    def slopes(t, angle, speed):
        return speed, 0.3 * cos(t) - 0.2 * speed - xp.sin(angle)

    def step(k, state):
        angle, speed = state
        turn, push = slopes(k * dt, angle, speed)
        turn, push = slopes(k * dt, angle + dt / 2 * turn, speed + dt / 2 * push)
        return angle + dt * turn, speed + dt * push

    @jit
    def swing(angle, speed):
        angle, speed = fori_loop(1, 1001, step, (angle, speed))
        return speed**2 / 2 + 1 - xp.cos(angle)

    return swing, [spread(n, 1), spread(n, 2)]


@workload
def relaxation():
    @jit
    def relax(force):
        def sweep(_, u):
            u = assign(u, np.s_[1:-1:2], 0.498 * (u[:-2:2] + u[2::2]) + force[1:-1:2])
            return assign(u, np.s_[2:-2:2], 0.498 * (u[1:-3:2] + u[3:-1:2]) + force[2:-2:2])

        def sweeps(state):
            u = fori_loop(0, 50, sweep, state[0].copy())
            return u, abs(u - state[0]).max()

        return while_loop(lambda state: state[1] >= 0.01, sweeps, (0 * force, np.inf))[0]

    return relax, [spread(size(101, 65537), 1)]


if __name__ == "__main__":
    peers.main()
