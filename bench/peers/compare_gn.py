"""Exact Girvan-Newman against igraph's, on the ego networks of DATA/egos/*.egos.

A line of such a file is one network: the number of vertices, then pairs of vertices.
"""

import csv
from collections import defaultdict

import igraph
from harness import Row, timed

PEER = f"igraph {igraph.__version__}"


def compare(bench):
    everything, all_expected, all_seconds = [], [], 0
    for file in sorted(bench.data("egos").glob("*.egos")):
        lines = file.read_text().splitlines()[: 5 if bench.quick else None]
        graphs = [parse(line) for line in lines]
        egos = bench.scratch / file.name
        egos.write_text("\n".join(lines))
        warm = bench.jmh("DivideBenchmark.divide", divider="GN", egos=egos)
        seconds, expected = timed(lambda: [divide(graph) for graph in graphs])
        yield Row(f"gn, {file.stem}, JMH", PEER, seconds, warm, f"{len(graphs)} egos")
        yield whole_process(bench, file.stem, graphs, expected, seconds)
        everything += graphs
        all_expected += expected
        all_seconds += seconds
    yield whole_process(bench, "all files", everything, all_expected, all_seconds)


def parse(line):
    vertices, *ends = map(int, line.split())
    return igraph.Graph(vertices, sorted(map(sorted, zip(ends[::2], ends[1::2]))))


def divide(graph):
    membership = graph.community_edge_betweenness(directed=False).as_clustering().membership
    return partition(enumerate(membership))


def partition(memberships):
    communities = defaultdict(set)
    for member, community in memberships:
        communities[community].add(member)
    return set(map(frozenset, communities.values()))


def whole_process(bench, name, graphs, expected, peer_seconds):
    """Times `kith communities` from an edge list in which each network has an ego of its own."""
    edges, people, out = (bench.scratch / f"{part}.csv" for part in ("edges", "people", "out"))
    egos, ego = [], 0
    with edges.open("w") as file:
        print("source,target", file=file)
        for graph in graphs:
            egos.append(ego)
            star = [(-1, friend) for friend in range(graph.vcount())]
            file.writelines(f"{ego + 1 + a},{ego + 1 + b}\n" for a, b in star + graph.get_edgelist())
            ego += 1 + graph.vcount()
    people.write_text("".join(f"{ego}\n" for ego, graph in zip(egos, graphs) if graph.vcount()))
    out.unlink(missing_ok=True)
    seconds = bench.kith("communities", "--edges", edges, "--people", people, "--divider", "gn", "--out", out)

    found = defaultdict(list)
    with out.open() as file:
        for row in csv.DictReader(file):
            found[int(row["ego"])].append((int(row["member"]) - int(row["ego"]) - 1, row["community"]))
    same = sum(partition(found[ego]) == wanted for ego, wanted in zip(egos, expected))
    return Row(f"gn, {name}, whole process", PEER, peer_seconds, seconds, f"{same} of {len(graphs)} partitions equal")
