"""Prints JAX's gradient for each case on standard input, as pairs of real and imaginary parts.

A case is a line: an expression in `x`, a tab, and the list of the elements of `x`. The gradient is
that of the sum of the expression's real part, conjugated into PyTorch's convention.
"""

import ast
import os
import sys
from typing import Any

os.environ["JAX_PLATFORMS"] = "cpu"

import jax
import jax.numpy as jnp
import jax.scipy.special


def gradient(expression: str, elements: str) -> Any:
    def total(x: Any) -> Any:
        names = {"jnp": jnp, "special": jax.scipy.special, "x": x}
        return jnp.sum(jnp.real(eval(expression, names)))

    return jnp.conj(jax.jit(jax.grad(total))(jnp.array(ast.literal_eval(elements)) * 1.0))


def main() -> None:
    jax.config.update("jax_enable_x64", True)
    for line in sys.stdin:
        values = [complex(value) for value in gradient(*line.strip().split("\t")).tolist()]
        print(" ".join(f"{value.real!r} {value.imag!r}" for value in values))


if __name__ == "__main__":
    main()
