"""Trains the network of small_network.m in PyTorch's eager mode, with no TF32.

against_torch.py TYPE,SIDE,BATCH,WIDTH,STEPS,ROUNDS ...

Prints a line for each: the least seconds of a step, and the loss of each round's last step.
"""

import math
import sys
import time
from importlib import import_module
from typing import Any

torch: Any = import_module("torch")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def made(dtype: Any, *size: int) -> Any:
    """Octave's array of that size, whose axes are reversed here."""
    counts = torch.arange(1, math.prod(size) + 1, dtype=torch.float64)
    return torch.sin(counts * counts).reshape(size[::-1]).to(DEVICE, dtype)


def finish() -> None:
    if DEVICE == "cuda":
        torch.cuda.synchronize()


def train(dtype: Any, side: int, batch: int, width: int, steps: int, rounds: int) -> list[float]:
    nn = torch.nn
    layers = []
    for inputs, outputs in ((1, width), (width, 2 * width)):
        convolution = nn.Conv2d(inputs, outputs, 3, padding=1)
        convolution.weight.data = made(dtype, 3, 3, inputs, outputs) / 8
        nn.init.zeros_(convolution.bias)
        layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2)]
    last = nn.Linear((side // 4) ** 2 * 2 * width, 10)
    last.weight.data = made(dtype, 10, last.in_features).T.contiguous() / 64
    nn.init.zeros_(last.bias)
    network = nn.Sequential(*layers, nn.Flatten(), last).to(DEVICE, dtype)
    optimiser = torch.optim.Adam(network.parameters())
    images = made(dtype, side, side, 1, batch)
    classes = torch.arange(batch, device=DEVICE) % 10
    seconds, losses = math.inf, []
    for _ in range(rounds):
        finish()
        start = time.perf_counter()
        for _ in range(steps):
            optimiser.zero_grad()
            loss = nn.functional.cross_entropy(network(images), classes)
            loss.backward()
            optimiser.step()
        finish()
        seconds = min(seconds, (time.perf_counter() - start) / steps)
        losses.append(loss.item())
    return [seconds, *losses]


def main() -> None:
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = False
    for case in sys.argv[1:]:
        name, *sizes = case.split(",")
        dtype = torch.float32 if name == "single" else torch.float64
        print(*train(dtype, *map(int, sizes)))


if __name__ == "__main__":
    main()
