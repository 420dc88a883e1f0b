"""Practice for the edge loss. An edge that the model is asked about is hidden from it, as at test time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import torch
from torch import Tensor

from appealcast.core.models.gatne.graph import Graph
from appealcast.core.models.gatne.settings import Settings
from appealcast.core.models.walks import draw


@dataclass(frozen=True)
class Quiz:
    """Hidden edges of one relation, and the nodes that wrong answers are made of."""

    edges: Tensor
    sources: Tensor
    targets: Tensor | None = None  # without them, a wrong answer keeps the right target

    def batch(self, count: int, generator: torch.Generator) -> Tensor:
        """[source and target, right and wrong, count]."""
        source, target = draw(self.edges, count, generator)
        other = target if self.targets is None else draw(self.targets, count, generator)
        return torch.stack([source, draw(self.sources, count, generator), target, other]).view(2, 2, count)


# What is left to see of a graph, and a quiz for each relation that has edges hidden.
Hiding = Callable[[Graph, Settings, torch.Generator], tuple[Graph, Mapping[str, Quiz]]]


def hide_edges(graph: Graph, settings: Settings, generator: torch.Generator) -> tuple[Graph, dict[str, Quiz]]:
    """Hide edges at random: practice at filling the gaps of a network."""
    seen, quizzes = {}, {}
    for name, relation in graph.relations.items():
        source, target = relation.edges
        luck = torch.rand(2, graph.nodes, generator=generator, device=graph.device)
        # An edge and its reverse share their luck, unless the model may learn that one tells of the other.
        hide = (luck[0, source] + luck[int(settings.reciprocity), target]).frac() < settings.hidden_share
        hidden, seen[name] = relation.edges[:, hide], relation.edges[:, ~hide]
        if hidden.numel():
            quizzes[name] = Quiz(hidden, *graph.ends(name))
    return graph.with_edges(seen), quizzes


def hide_latest(
    graph: Graph, settings: Settings, generator: torch.Generator
) -> tuple[Graph, dict[str, Quiz]]:
    """Go back to a random post, the last type of node, and hide all that came later: practice at drafts.

    The quiz asks which of the accounts seen by then engage with the next posts.
    """
    assert graph.times is not None
    post_type = len(graph.types) - 1
    posts = graph.types[post_type]
    share = 0.3 + 0.65 * torch.rand(1, generator=generator, device=graph.device).item()
    first = posts[int(share * len(posts))]
    last = first + max(1, int(settings.hidden_share * len(posts)))
    visible = graph.before(graph.times[first - posts.start])
    asked = [name for name, relation in graph.relations.items() if relation.target_type == post_type]
    known = torch.zeros(graph.nodes, dtype=torch.bool, device=graph.device)
    for name in asked:
        known[visible.relations[name].edges[0]] = True
    quizzes = {}
    for name in asked:
        source, target = edges = graph.relations[name].edges
        hidden = edges[:, (target >= first) & (target < last) & known[source]]
        if hidden.numel():
            quizzes[name] = Quiz(hidden, known.nonzero()[:, 0])
    return visible, quizzes
