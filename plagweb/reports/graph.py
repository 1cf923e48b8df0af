"""Who shares text with whom, as clusters of papers."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.cluster.hierarchy import DisjointSet

from plagweb.reports.overview import Row

MOST_PAIRS = 60  # Drawn and listed in one cluster. Thirty papers with one passage in common make 435.
CENTRE = 200
MARGIN = 40
MOST_NAMED = 8  # Papers in a cluster whose drawing has room for names.


@dataclass(frozen=True)
class Node:
    row: Row
    number: int  # In the order of hand-in.
    x: int
    y: int

    @property
    def name_y(self) -> int:
        return self.y + (-28 if self.y < CENTRE else 30)


@dataclass(frozen=True)
class Edge:
    earlier: Node
    later: Node
    share: float  # Of the paper that has more of itself in the other.

    @property
    def ends(self) -> tuple[Node, Node]:
        return self.earlier, self.later

    @property
    def width(self) -> int:
        return round(3 + 9 * self.share)


@dataclass(frozen=True)
class Cluster:
    nodes: list[Node]
    edges: list[Edge]
    pair_count: int

    @property
    def view_box(self) -> str:
        top, bottom = (end(node.y for node in self.nodes) for end in (min, max))
        return f"0 {top - MARGIN} {2 * CENTRE} {bottom - top + 2 * MARGIN}"

    @property
    def named(self) -> bool:
        return len(self.nodes) <= MOST_NAMED

    @property
    def radius(self) -> int:
        return max(4, min(17, 330 // len(self.nodes)))


def clusters(rows: Sequence[Row], least_share: float) -> list[Cluster]:
    """Papers joined by at least that share of either's words, the closest cluster first."""
    papers = {row.submission.key: row for row in rows if row.counts and row.figures}
    shares: dict[frozenset[str], float] = defaultdict(float)
    for key, row in papers.items():
        for other, share in row.figures.shared_with.items() if row.figures else ():
            if other in papers and share >= least_share:
                shares[frozenset((key, other))] = max(share, shares[frozenset((key, other))])
    joined = DisjointSet(papers)
    for pair in shares:
        joined.merge(*pair)
    grouped: dict[str, dict[frozenset[str], float]] = defaultdict(dict)
    for pair, share in shares.items():
        grouped[joined[min(pair)]][pair] = share
    found = [_cluster([papers[key] for key in joined.subset(root)], pairs) for root, pairs in grouped.items()]
    return sorted(found, key=lambda cluster: -cluster.edges[0].share)


def _cluster(members: list[Row], shares: dict[frozenset[str], float]) -> Cluster:
    nodes = {}
    reach = min(150, 80 + 12 * len(members))
    for position, row in enumerate(sorted(members, key=lambda row: row.submission.handed_in_at)):
        angle = math.pi * (1 + 2 * position / len(members))
        x, y = (round(CENTRE + reach * along(angle)) for along in (math.cos, math.sin))
        nodes[row.submission.key] = Node(row, position + 1, x, y)
    edges = []
    for pair, share in sorted(shares.items(), key=lambda item: -item[1])[:MOST_PAIRS]:
        earlier, later = sorted((nodes[key] for key in pair), key=lambda node: node.number)
        edges.append(Edge(earlier, later, share))
    return Cluster(list(nodes.values()), edges, len(shares))
