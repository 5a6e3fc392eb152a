"""`kith run` against a Python pipeline, both as whole processes, on a generated network with survey labels.

The pipeline is types_peer.py under --scripts. It gets a folder with edges.csv, nodes.csv, survey-labels.csv and
survey-test.csv, in which people are numbered from 0 and the lesser comes first. It prints "macro-F1" and its score.
"""

import re
import sys

import numpy
import pandas
from harness import Row, process_with_output
from sklearn.metrics import f1_score

PEER_OPTIONS = ["--protocols", "survey", "--methods", "triangles+communities+smoothing+masked"]
ENDS = ["source", "target"]


def compare(bench):
    script = bench.script("types_peer.py")
    edges = 50_000 if bench.quick else 1_240_000
    ours, theirs, out = (bench.scratch / name for name in ("kith", "peer", "out.csv"))
    bench.kith("generate", "--edges", edges, "--out", ours)
    copy_for_peer(ours, theirs)
    peer_seconds, printed = process_with_output(sys.executable, script, theirs, *PEER_OPTIONS)
    peer_score = re.search(r"macro-F1 ([\d.]+)", printed)[1]

    inputs = [word for name in ("edges", "nodes", "labels") for word in (f"--{name}", ours / f"{name}.csv")]
    seconds = bench.kith("run", *inputs, "--out", out)
    both = pandas.read_csv(theirs / "survey-test.csv").merge(pandas.read_csv(out), on=ENDS, suffixes=("", "_guess"))
    score = f1_score(both["type"], both["type_guess"], average="macro")
    yield Row(f"run, {edges:,} edges", script.name, peer_seconds, seconds, f"macro-F1 {score:.3f}; the peer has {peer_score}")


def copy_for_peer(ours, theirs):
    theirs.mkdir()
    pandas.read_csv(ours / "nodes.csv").sort_values("id").to_csv(theirs / "nodes.csv", index=False)
    for name, copy in {"edges": "edges", "labels": "survey-labels", "truth": "survey-test"}.items():
        table = pandas.read_csv(ours / f"{name}.csv")
        table[ENDS] = numpy.sort(table[ENDS].to_numpy())
        table.to_csv(theirs / f"{copy}.csv", index=False)
