"""Laying out which results rest on which: in columns, from foundations to consequences."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import TypeAlias

import networkx as nx

from limitcheck.checkers.claims.claim_reports import result_of
from limitcheck.checkers.claims.standings import Standing

WIDTH, HEIGHT = 126, 42
_COLUMN_GAP, _ROW_GAP, _LANE, _MARGIN = 36, 12, 2, 2

_Graph: TypeAlias = "nx.DiGraph[Hashable]"


@dataclass(frozen=True)
class Box:
    """A result, and the top left corner of its box."""

    result: str
    x: float
    y: float


@dataclass(frozen=True)
class Arrow:
    """`result` rests on `basis`. It is `broken` if a claim that it rests on there is refuted."""

    basis: str
    result: str
    broken: bool
    path: str


@dataclass(frozen=True)
class Drawing:
    boxes: Sequence[Box]
    arrows: Sequence[Arrow]
    width: float
    height: float


def _links(results: Sequence[Standing]) -> dict[tuple[str, str], bool]:
    """For each basis and result that rests on it, whether it does so through a refuted claim."""
    claims = {claim.id: claim for standing in results for claim in standing.claims}
    links: dict[tuple[str, str], bool] = {}
    for claim in claims.values():
        for basis in filter(claims.__contains__, claim.rests_on):
            link = (result_of(basis), result_of(claim.id))
            if link[0] != link[1]:
                links[link] = links.get(link) or claims[basis].refuted
    return links


def _routes(
    links: Mapping[tuple[str, str], bool],
) -> tuple[_Graph, dict[tuple[str, str], list[Hashable]]]:
    """A graph whose arcs all join neighbouring columns, and the way of each link through it.

    Grouping parts can make a cycle, so a link may run backwards. One that a longer chain implies
    is left out, unless it is broken.
    """
    order: _Graph = nx.DiGraph()
    for basis, result in links:
        order.add_nodes_from((basis, result))
        order.add_edge(*((result, basis) if nx.has_path(order, result, basis) else (basis, result)))
    forward = order.edge_subgraph(link for link in links if order.has_edge(*link))
    needed = nx.transitive_reduction(forward)
    column = {n: c for c, nodes in enumerate(nx.topological_generations(order)) for n in nodes}
    for node in (node for node in order if not order.in_degree(node)):
        column[node] = min(column[after] for after in order[node]) - 1
    graph: _Graph = nx.DiGraph()
    routes = {}
    for link, broken in links.items():
        if broken or needed.has_edge(*link) or not order.has_edge(*link):
            left, right = sorted(link, key=column.__getitem__)
            lanes = [(left, between) for between in range(column[left] + 1, column[right])]
            route: list[Hashable] = [left, *lanes, right]
            graph.add_nodes_from((n, {"column": column[left] + i}) for i, n in enumerate(route))
            nx.add_path(graph, route)
            routes[link] = route if left == link[0] else route[::-1]
    return graph, routes


def _centres(graph: _Graph, heights: Mapping[Hashable, float]) -> dict[Hashable, float]:
    """Each node's height on the page. Sweeps draw it to its neighbours, which undoes crossings."""
    columns: dict[int, list[Hashable]] = {}
    for node in graph:
        columns.setdefault(graph.nodes[node]["column"], []).append(node)
    centres = dict.fromkeys(graph, 0.0)
    for sweep in range(9):
        neighbours = graph.successors if sweep % 2 else graph.predecessors
        for _, nodes in sorted(columns.items(), reverse=bool(sweep % 2)):
            wish = {n: fmean([centres[m] for m in neighbours(n)] or [centres[n]]) for n in nodes}
            nodes.sort(key=wish.__getitem__)
            centres.update(zip(nodes, _spread(nodes, wish, heights), strict=True))
    top = min((centres[node] - heights[node] / 2 for node in graph), default=0)
    return {node: centre - top + _MARGIN for node, centre in centres.items()}


def _spread(
    nodes: Sequence[Hashable], wish: Mapping[Hashable, float], heights: Mapping[Hashable, float]
) -> list[float]:
    """The centres nearest to those wished for that keep the nodes in order and apart."""
    packed = [0.0]
    for above, below in pairwise(nodes):
        packed.append(packed[-1] + (heights[above] + heights[below]) / 2 + _ROW_GAP)
    stacks: list[list[float]] = []  # nodes that touch move together, by their mean shift
    for node, place in zip(nodes, packed, strict=True):
        stacks.append([wish[node] - place])
        while len(stacks) > 1 and fmean(stacks[-2]) > fmean(stacks[-1]):
            stacks[-2:] = [stacks[-2] + stacks[-1]]
    shifts = [shift for stack in stacks for shift in [fmean(stack)] * len(stack)]
    return [place + shift for place, shift in zip(packed, shifts, strict=True)]


def _path(places: Sequence[tuple[float, float]]) -> str:
    """A curve through the left edges and centres of some nodes, in SVG's notation."""
    leaving, arriving = (WIDTH, 0) if places[0][0] < places[-1][0] else (0, WIDTH)
    steps = []
    for (x0, y0), (x1, y1) in pairwise(places):
        start, end = x0 + leaving, x1 + arriving
        middle = (start + end) / 2
        steps.append(
            f"{start:g} {y0:.0f} C{middle:g} {y0:.0f} {middle:g} {y1:.0f} {end:g} {y1:.0f}"
        )
    return "M" + " L".join(steps)


def draw(results: Sequence[Standing]) -> Drawing:
    """The results that rest on another or that another rests on, in columns."""
    links = _links(results)
    graph, routes = _routes(links)
    heights = {node: HEIGHT if isinstance(node, str) else _LANE for node in graph}
    places = {
        node: (_MARGIN + graph.nodes[node]["column"] * (WIDTH + _COLUMN_GAP), centre)
        for node, centre in _centres(graph, heights).items()
    }
    boxes = [Box(n, x, round(y - HEIGHT / 2)) for n, (x, y) in places.items() if isinstance(n, str)]
    arrows = [
        Arrow(*link, links[link], _path([places[node] for node in route]))
        for link, route in routes.items()
    ]
    width = max((x for x, _ in places.values()), default=0) + WIDTH + _MARGIN
    height = max((y + heights[n] / 2 for n, (_, y) in places.items()), default=0) + _MARGIN
    return Drawing(boxes, arrows, width, round(height))
