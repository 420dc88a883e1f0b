"""A cascade in plain numbers, for the head: the graph holds only its first reposters."""

import math

import torch
from torch import Tensor

from appealcast.core.models.casms.cascades import TRAITS, Cascades, Views

# Shares of the age at which reposts are counted, to show both the first rush and the present rate.
MARKS = (1 / 16, 1 / 4, 1 / 2, 3 / 4, 7 / 8, 15 / 16, 1)
SUMMARY = 13 + 2 * (len(MARKS) - 1) + 2 * TRAITS + 4


def overview(cascades: Cascades, views: Views, seen: Tensor, prior: Tensor, expected: Tensor) -> Tensor:
    """What is known of any view: the time of day, the age and the count, each scaled to about one."""
    age = views.hours[:, None]
    angle = (cascades.clock[views.posts][:, None] + age) * (2 * math.pi / 24)
    log_age = (age + 0.02).log()
    columns = [
        *(wave(angle * harmonic) for wave in (torch.sin, torch.cos) for harmonic in (1, 2)),
        log_age / 2,
        age.clamp(max=24) / 12,
        (age == 0).float(),
        views.cascade_seen[:, None].float(),
        seen.log1p() / 2 - 1.5,
        prior.log1p() / 2 - 2,
        (expected / prior).log(),
        (seen == 0).float(),
        (seen.log1p() - log_age).clamp(max=10) / 3 * (age > 0),
    ]
    return torch.cat(columns, -1)


def detail(cascades: Cascades, views: Views, marks: Tensor, scale: Tensor) -> Tensor:
    """What only a list of reposts shows: their rhythm, who made them, and the comments beside them."""
    age = views.hours[:, None]
    start, ends = cascades.span(cascades.reposts, views.posts, age * marks)
    end = ends[:, -1:]
    size = ((end - start) / scale).log1p()
    rhythm = ((torch.cat([ends[:, :-1] - start, end - ends[:, :-1]], -1) / scale).log1p() - size) / 2

    def traits_since(first: Tensor) -> Tensor:
        sums = cascades.trait_sums[end[:, 0]] - cascades.trait_sums[first]
        return (sums / (end - first[:, None] + 2)).log1p()

    traits = [traits_since(start[:, 0]), traits_since(ends[:, MARKS.index(1 / 2)])]
    first_comment, last_comment = cascades.span(cascades.comments, views.posts, age)
    comments = ((last_comment - first_comment) / scale).log1p()
    first_and_latest = cascades.age_of(cascades.reposts[torch.cat([start, end - 1], -1)])
    timing = first_and_latest / age.clamp(min=1e-3) * (end > start)
    return torch.cat([rhythm, *traits, comments / 3, comments / (1 + size), timing], -1)
