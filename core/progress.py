"""How long work tells its caller how far it has got."""

from collections.abc import Callable

# (catalogue key of the stage, share of that stage done)
Progress = Callable[[str, float], None]


def silent(stage: str, done: float) -> None:
    """Progress that nobody watches."""


def part(progress: Progress, index: int, parts: int) -> Progress:
    """Progress for one of several equal parts of a stage."""
    return lambda stage, done: progress(stage, (index + done) / parts)
