"""Which processor the neural models run on."""

import torch

from appealcast.core.messages import InputError

CPU = torch.device("cpu")


def choose_device(name: str = "auto") -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("errors.no_cuda")
    return torch.device("cuda") if name != "cpu" and torch.cuda.is_available() else CPU
