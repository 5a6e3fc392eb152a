"""node2vec against gensim's skip-gram: 10 uniform walks of 80, 128 dimensions, window 10, 5 negatives.

Kith's time includes its walks; gensim's is for training alone. Each side's vectors then do a task.
"""

import numpy as np
import pandas as pd
import scipy.sparse as sp
from harness import Row, Skip, timed
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize

PAIR = ["source", "target"]
WALKS, LENGTH = 10, 80


def compare(bench):
    links, types = bench.data("links/yeast"), bench.data("types/facebook")
    yield from embed(bench, "yeast", pd.read_csv(links / "edges.txt", sep=r"\s+", names=PAIR), links_auc, links)
    if not bench.quick:
        yield from embed(bench, "facebook", pd.read_csv(types / "edges.csv", usecols=PAIR), types_auc, types)


def embed(bench, name, edges, task, folder):
    try:
        import gensim
    except ImportError:
        raise Skip("it needs the environment of gensim.yml") from None
    edge_file, out = bench.scratch / "edges.csv", bench.scratch / "vectors.emb"
    edges.to_csv(edge_file, index=False)
    walks = uniform_walks(edges)
    model = gensim.models.Word2Vec(vector_size=128, window=10, negative=5, sg=1, min_count=1, workers=1, seed=1)
    model.build_vocab(walks)
    seconds, _ = timed(lambda: model.train(walks, total_examples=len(walks), epochs=1))

    whole = bench.kith("embed", "--edges", edge_file, "--out", out, "--threads", 1)
    warm = WALKS * bench.jmh("SkipGramBenchmark.walk", edges=edge_file, dimensions=128, q=1)
    ours = gensim.models.KeyedVectors.load_word2vec_format(out)
    peer = f"gensim {gensim.__version__}"
    note = f"AUC {task(ours, folder):.3f}, gensim's {task(model.wv, folder):.3f}"
    yield Row(f"Skip-gram, {name}, warm", peer, seconds, warm, note)
    yield Row(f"Skip-gram, {name}, whole process", peer, seconds, whole)


def uniform_walks(edges):
    ids, ends = np.unique(edges, return_inverse=True)
    graph = sp.csr_array((np.ones(len(edges)), tuple(ends.reshape(-1, 2).T)), shape=(len(ids),) * 2)
    graph, random = graph + graph.T, np.random.default_rng(1)
    steps, degree = [random.permutation(np.tile(np.arange(len(ids)), WALKS))], np.diff(graph.indptr)
    while len(steps) < LENGTH:
        steps.append(graph.indices[graph.indptr[steps[-1]] + random.integers(degree[steps[-1]])])
    return ids.astype(str).astype(object)[np.column_stack(steps)].tolist()


def products(vectors, pairs):
    """The products of both ends' unit vectors. A person without edges has zeros."""
    zeros = np.zeros(vectors.vector_size)
    ends = ([vectors[key] if key in vectors else zeros for key in pairs[end].astype(str)] for end in PAIR)
    return np.multiply(*map(normalize, ends))


def links_auc(vectors, folder):
    """How well the cosine tells held-out edges from other pairs."""
    truth = pd.read_csv(folder / "truth.csv")
    return roc_auc_score(truth["linked"], products(vectors, truth).sum(1))


def types_auc(vectors, folder):
    """The macro-AUC of logistic regression on the types of ties."""
    labels, test = (pd.read_csv(folder / f"dense-{part}.csv") for part in ("labels", "test"))
    # The default solver stops early, at a point that moves the score by 0.01 with the vectors' last digits.
    model = LogisticRegression(C=100, solver="newton-cholesky", tol=1e-8).fit(products(vectors, labels), labels["type"])
    return roc_auc_score(test["type"], model.predict_proba(products(vectors, test)), multi_class="ovr")
