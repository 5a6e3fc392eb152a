"""Link scores on a follower graph, against the triadic features in SciPy and scikit-learn's MLP.

Half the pairs are arcs that are left out of the graph, and half are random.
"""

import numpy as np
import pandas as pd
import scipy.sparse as sp
from harness import Row, timed
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

PAIR = ["source", "target"]
HELD_OUT = 100_000
BATCHES = (2_000, 10_000, 50_000)


def compare(bench):
    arcs = pd.read_csv(bench.data("graphs/twitter.txt.gz"), sep=r"\s+", comment="#", header=None).to_numpy()
    ids, arcs = np.unique(arcs, return_inverse=True)
    random = np.random.default_rng(1)
    arcs = random.permutation(np.unique(arcs.reshape(-1, 2), axis=0))
    held, arcs = arcs[:HELD_OUT], arcs[HELD_OUT:]
    others = np.column_stack([random.choice(np.unique(arcs[:, 0]), HELD_OUT), random.integers(len(ids), size=HELD_OUT)])
    order = random.permutation(2 * HELD_OUT)
    pairs, linked = np.vstack([held, others])[order], order < HELD_OUT
    for name, table in (("edges", arcs), ("pairs", pairs)):
        pd.DataFrame(table, columns=PAIR).to_csv(bench.scratch / f"{name}.csv", index=False)

    features = triadic(sp.csr_array((np.ones(len(arcs), np.float32), tuple(arcs.T.astype(np.int32))), shape=(len(ids),) * 2))
    sample = features(pairs[:5000])
    scaler = StandardScaler().fit(sample)
    network = MLPClassifier((50, 50), random_state=1).fit(scaler.transform(sample), linked[:5000])

    def score(batch):
        return [network.predict_proba(scaler.transform(features(pairs[at : at + batch]))) for at in range(0, len(pairs), batch)]

    peer = min(timed(lambda: score(batch))[0] for batch in BATCHES)
    for method in ("TRIADIC", "KITH"):
        seconds = bench.jmh("LinksBenchmark.score", tables=bench.scratch, method=method)
        yield Row(f"Link scores, {method.lower()}", "SciPy, scikit-learn", peer, seconds, f"{len(pairs) / seconds:,.0f} pairs a CPU-second")


def triadic(follows):
    followers, outs, ins = follows.T.tocsr(), follows.sum(1), follows.sum(0)
    inverse = 1 / np.maximum(outs + ins, 1)

    def features(pairs):
        between = follows[pairs[:, 0]].multiply(followers[pairs[:, 1]])
        return np.log1p(np.column_stack([np.diff(between.indptr), between @ inverse, outs[pairs[:, 0]], ins[pairs[:, 1]]]), dtype=np.float32)

    return features
