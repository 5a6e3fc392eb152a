"""From pandas data frames to Kith's predictions and back. Copy it into your project; it needs pandas and pyarrow."""

import os
import subprocess
import tempfile
from pathlib import Path

import pandas as pd


def classify(edges, labels, nodes=None, options=()):
    """Returns a row for each edge. The frames have the columns of Kith's tables, and `options` are those of `kith run`."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "predictions.parquet")
        command = [os.environ.get("KITH", "kith"), "run", "--out", out, *options]
        for name, frame in {"edges": edges, "labels": labels, "nodes": nodes}.items():
            if frame is not None:
                # Parquet keeps ids such as "007" and "NA" exact, in both directions.
                table = Path(folder, f"{name}.parquet")
                frame.to_parquet(table, index=False)
                command += [f"--{name}", table]
        subprocess.run(command, check=True)
        predictions = pd.read_parquet(out)
    # Text ids that are all integers come back as integers.
    ends = ["source", "target"]
    return predictions if pd.api.types.is_numeric_dtype(edges["source"]) else predictions.astype(dict.fromkeys(ends, str))
