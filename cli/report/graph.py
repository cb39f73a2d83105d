"""Laying out which results rest on which: in columns, from foundations to consequences."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import TypeAlias

import networkx as nx

from limitcheck.checkers.claims.results import Report, Verdict
from limitcheck.cli.report.contents import result_of

WIDTH, MARK, MARKS_IN_ROW = 126, 16, 7
_COLUMN_GAP, _ROW_GAP, _TITLE, _LANE, _MARGIN = 36, 12, 32, 2, 2
_LOOSE_COLUMNS = 6

_Graph: TypeAlias = "nx.DiGraph[Hashable]"


@dataclass(frozen=True)
class Box:
    """A result, with a mark for each of its claims."""

    result: str
    claims: Sequence[Report]
    x: float
    y: float
    height: float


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


def _links(results: Mapping[str, Sequence[Report]]) -> dict[tuple[str, str], bool]:
    """For each basis and result that rests on it, whether it does so through a refuted claim."""
    claims = {claim.id: claim for parts in results.values() for claim in parts}
    links: dict[tuple[str, str], bool] = {}
    for claim in claims.values():
        for basis in filter(claims.__contains__, claim.rests_on):
            link = (result_of(basis), result_of(claim.id))
            if link[0] != link[1]:
                links[link] = links.get(link) or claims[basis].result.verdict is Verdict.REFUTED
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


def draw(results: Mapping[str, Sequence[Report]]) -> Drawing:
    """The linked results in columns, and under them the others in rows."""
    links = _links(results)
    graph, routes = _routes(links)
    heights: dict[Hashable, float] = dict.fromkeys(graph, _LANE)
    heights.update((r, _TITLE + MARK * -(-len(c) // MARKS_IN_ROW)) for r, c in results.items())
    places = {
        node: (_MARGIN + graph.nodes[node]["column"] * (WIDTH + _COLUMN_GAP), centre)
        for node, centre in _centres(graph, heights).items()
    }
    top = max((y + heights[n] / 2 + 3 * _ROW_GAP for n, (_, y) in places.items()), default=_MARGIN)
    loose = [result for result in results if result not in graph]
    for start in range(0, len(loose), _LOOSE_COLUMNS):
        row = loose[start : start + _LOOSE_COLUMNS]
        for index, result in enumerate(row):
            places[result] = (_MARGIN + index * (WIDTH + _COLUMN_GAP), top + heights[result] / 2)
        top += max(heights[result] for result in row) + _ROW_GAP
    boxes = [
        Box(
            result,
            claims,
            places[result][0],
            round(places[result][1] - heights[result] / 2),
            heights[result],
        )
        for result, claims in results.items()
    ]
    arrows = [
        Arrow(*link, links[link], _path([places[node] for node in route]))
        for link, route in routes.items()
    ]
    width = max(x for x, _ in places.values()) + WIDTH + _MARGIN
    height = max(y + heights[node] / 2 for node, (_, y) in places.items()) + _MARGIN
    return Drawing(boxes, arrows, width, round(height))
