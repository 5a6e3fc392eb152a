"""`kith ingest` into a synced store, under a 512 MiB heap, against pyarrow and SciPy building a CSR matrix in memory.

Kith's time is its whole process. The peer's leaves out starting Python and importing.
"""

import json
import os
from unittest import mock

import numpy
import pyarrow
import pyarrow.compute
import pyarrow.csv
import scipy.sparse
from harness import Row, timed

PEER = f"pyarrow {pyarrow.__version__}, SciPy {scipy.__version__}"
MEAN_DEGREE = 80
IDS = {
    "small ids": lambda people: pyarrow.array(people),
    "64-bit ids": lambda people: pyarrow.array(people * 1_000_000_007),
    "text ids": lambda people: pyarrow.compute.binary_join_element_wise("user", pyarrow.array(people).cast("string"), "-"),
}


def compare(bench):
    rows = 200_000 if bench.quick else 20_000_000
    ends = numpy.random.default_rng(1).integers(2 * rows // MEAN_DEGREE, size=(2, rows))
    file = bench.scratch / "edges.csv"
    for number, (name, ids) in enumerate(IDS.items()):
        table = pyarrow.table({"source": ids(ends[0]), "target": ids(ends[1])})
        pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(quoting_style="none"))
        peer_seconds, matrix = timed(lambda: adjacency(file))
        store = bench.scratch / f"store-{number}"
        with mock.patch.dict(os.environ, KITH_JAVA_OPTS="-Xmx512m"):
            seconds = bench.kith("ingest", "--edges", file, "--store", store)
        edges = json.loads((store / "manifest.json").read_text())["store"]["summary"]["edges"]
        expected = (matrix.nnz - numpy.count_nonzero(matrix.diagonal())) // 2
        yield Row(f"ingest, {rows:,} rows, {name}", PEER, peer_seconds, seconds, f"{edges:,} edges; the peer has {expected:,}")


def adjacency(file):
    table = pyarrow.csv.read_csv(file)
    both = pyarrow.concat_arrays(table["source"].chunks + table["target"].chunks)
    sources = both.dictionary_encode().indices.to_numpy()
    targets = numpy.roll(sources, len(table))
    return scipy.sparse.csr_array((numpy.ones(len(sources), dtype=bool), (sources, targets)))
