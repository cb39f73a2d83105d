"""The generation game at a known noise level, solved outright. NC_n plays no part here.

A position is how many distinct examples have come from each Venn region. A repeat tells the
generator nothing that it must use, so the adversary only shows new points. Counts in an infinite
region stop at n + 1, where every hypothesis that lacks the region has been ruled out.
"""

from typing import TypeAlias

import networkx as nx

from limitcheck.spec import INF, Size, limits
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.kinds.finite.regions import venn_regions

POSITIONS = 200_000

Position: TypeAlias = tuple[int, ...]


def game_graph(hypotheses: FiniteClass, noise: int) -> "nx.DiGraph[Position]":
    """The positions that the adversary can reach, with an arc for each example that it may show.

    A position is `lost` if each point that the generator could play has been seen, or lies outside
    some hypothesis that can still be the target.
    """
    regions = [(region.inside, region.points.size()) for region in venn_regions(hypotheses)]
    graph: nx.DiGraph[Position] = nx.DiGraph()
    start = (0,) * len(regions)
    graph.add_node(start)
    # With each position goes every possible target, and the noise that it still allows.
    waiting = [(start, {h.name: noise for h in hypotheses.members})]
    while waiting:
        position, targets = waiting.pop()
        limits.at_most(POSITIONS, len(graph), "positions of the game")
        unseen = [index for index, (_, size) in enumerate(regions) if position[index] < size]
        graph.nodes[position]["lost"] = not any(regions[i][0].issuperset(targets) for i in unseen)
        for index in unseen:
            inside, size = regions[index]
            spent = ((name, spare - (name not in inside)) for name, spare in targets.items())
            if not (left := {name: spare for name, spare in spent if spare >= 0}):
                continue
            count = min(position[index] + 1, noise + 1 if size is INF else size)
            following = (*position[:index], count, *position[index + 1 :])
            if following not in graph:
                waiting.append((following, left))
            graph.add_edge(position, following)
    return graph


def game_threshold(hypotheses: FiniteClass, noise: int) -> Size:
    """The least d ≥ 1 such that some generator is never wrong once it has d distinct examples.

    What the generator plays does not restrict the adversary, so it can be made to err exactly at
    the lost positions, and d is one more than the longest way to one.
    """
    graph = game_graph(hypotheses, noise)
    lost = [position for position in graph if graph.nodes[position]["lost"]]
    layers = nx.bfs_layers(graph.reverse(copy=False), lost)
    graph.remove_nodes_from(set(graph).difference(*layers))
    return nx.dag_longest_path_length(graph) + 1 if nx.is_directed_acyclic_graph(graph) else INF
