"""The implications between some conditions, one to a row so that long names fit a phone."""

from collections.abc import Iterable, Sequence

import networkx as nx

from limitcheck.render.pictures.canvas import INK, LETTER, WIDTH, Canvas, Picture, shortened

_LINE, _PADDING, _GAP, _LETTERS = 16, 6, 22, 40


def simplest_arrows(
    names: Sequence[str], arrows: Iterable[tuple[str, str]]
) -> "nx.DiGraph[tuple[str, ...]]":
    """Groups of equivalent names, stronger ones first, with the arrows that no others imply."""
    every: nx.DiGraph[str] = nx.DiGraph()
    every.add_nodes_from(names)
    every.add_edges_from(arrows)
    condensed = nx.condensation(every)
    groups = {i: tuple(sorted(condensed.nodes[i]["members"], key=names.index)) for i in condensed}
    needed = nx.relabel_nodes(nx.transitive_reduction(condensed), groups)
    graph: nx.DiGraph[tuple[str, ...]] = nx.DiGraph()

    def place(group: tuple[str, ...]) -> None:
        """Right below the last of those that imply it, so that most arrows are short."""
        for stronger in sorted(needed.pred[group], key=lambda g: names.index(g[0])):
            if stronger not in graph:
                place(stronger)
            graph.add_node(stronger)
        graph.add_edges_from((stronger, group) for stronger in needed.pred[group])
        graph.add_node(group)

    for group in sorted(needed, key=lambda g: (needed.out_degree(g) > 0, names.index(g[0]))):
        place(group)
    return graph


def draw_implications(graph: "nx.DiGraph[tuple[str, ...]]", caption: str) -> Picture:
    canvas, rows = Canvas(), list(graph)
    half = min(_LETTERS, max(len(name) for row in rows for name in row) + 2) * LETTER // 2
    middle, spans, top = WIDTH // 2, {}, 1
    for row in rows:
        height = len(row) * _LINE + 2 * _PADDING
        box = {"width": 2 * half, "height": height, "rx": 6, "fill": "none", "stroke": INK}
        canvas.add("rect", x=middle - half, y=top, **box)
        for line, name in enumerate(row):
            y = top + _PADDING + line * _LINE + _LINE // 2
            canvas.text(middle, y, shortened(name, _LETTERS), "middle")
        spans[row], top = (top, top + height), top + height + _GAP
    lengths = {(a, b): rows.index(b) - rows.index(a) for a, b in graph.edges}
    for turn, (a, b) in enumerate(sorted(lengths, key=lambda arrow: (-lengths[arrow], arrow))):
        if lengths[a, b] == 1:
            x, y, angle = middle, spans[b][0], 90
            path = f"M{x} {spans[a][1]} V{y}"
        else:  # Round the side, the longer the further out.
            side = 1 if turn % 2 else -1
            x, start, y, angle = (
                middle + side * half,
                spans[a][1] - 8,
                spans[b][0] + 8,
                90 + 90 * side,
            )
            out = x + side * round((middle - half) * (0.4 + 0.9 * lengths[a, b] / len(rows)))
            path = f"M{x} {start} C{out} {start} {out} {y} {x + 6 * side} {y}"
        canvas.add("path", d=path, fill="none", stroke=INK)
        turned = f"translate({x} {y}) rotate({angle})"
        canvas.add("polygon", points="0,0 -8,3.5 -8,-3.5", transform=turned)
    return canvas.finish("implications", caption, top - _GAP + 6)
