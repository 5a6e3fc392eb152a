"""CASM against a PyTorch script that batches by length and prints its rates as JSON."""

import json
import sys

from harness import Row, process_with_output


def compare(bench):
    gifts = bench.data("events/gifts")
    _, output = process_with_output(sys.executable, bench.script("events_peer.py"), gifts, "--method", "casm", "--graph")
    peer = json.loads(output)
    for job, rate, benchmark in (("training", "train_pairs_per_s", "train"), ("forward", "infer_pairs_per_s", "forward")):
        seconds = bench.jmh(f"CasmBenchmark.{benchmark}", events=gifts / "events.csv")
        yield Row(f"CASM {job}, one sequence", "PyTorch", 1 / peer[rate], seconds)
