"""Which processor the neural models run on."""

from collections.abc import Callable
from typing import TypeVar

import torch

from appealcast.core.messages import InputError

CPU = torch.device("cpu")

T = TypeVar("T")


def choose_device(name: str = "auto") -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("errors.no_cuda")
    return torch.device("cuda") if name != "cpu" and torch.cuda.is_available() else CPU


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def with_shrinking_batch(work: Callable[[int], T], batch_size: int) -> T:
    """`work(batch_size)`, started again with half the size whenever the GPU runs out of memory."""
    while True:
        try:
            return work(batch_size)
        except torch.OutOfMemoryError:
            if batch_size == 1:
                raise
            batch_size //= 2


def in_batches(work: Callable[[slice], T], count: int, batch_size: int) -> list[T]:
    """`work` on consecutive slices of `count` items, in batches that fit in memory."""
    return with_shrinking_batch(
        lambda size: [work(slice(start, min(start + size, count))) for start in range(0, count, size)],
        batch_size,
    )


def replayable(step: Callable[[], None], device: torch.device) -> Callable[[], None]:
    """`step`, which on a GPU is recorded as a CUDA graph: small models wait on launches, not arithmetic.

    It must read and write the same tensors each time, and never wait for the device. Recording runs it
    three times.
    """
    if device.type != "cuda":
        return step
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return graph.replay
