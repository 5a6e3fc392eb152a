"""An Airflow 3 DAG for a whole run of Kith, with each pass as mapped shards.

All workers must see the folder, the tables and the packaged command, which is $KITH or else `kith` on the PATH.
Clearing or retrying any task is safe: it goes on from whatever is finished.
"""

import json
import os
import subprocess
from datetime import timedelta
from pathlib import Path

from airflow.exceptions import AirflowFailException
from airflow.sdk import Param, chain, dag, task

# A DAG's shape must be known without running anything. Its first task compares these with `kith passes`.
METHOD = "kith"
TRAINING_PASSES = ["division", "stage1", "beliefs"]
PREDICTION_PASSES = [*TRAINING_PASSES, "scores", "rows"]

WRONG_USAGE, BAD_INPUT = 2, 3


def kith(*arguments):
    """Runs without a shell, so that paths stay text. Progress goes to the task's log."""
    done = subprocess.run([os.environ.get("KITH", "kith"), *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    if done.returncode in (WRONG_USAGE, BAD_INPUT):
        raise AirflowFailException(f"kith {arguments[0]} refused the job, so trying again is no use.")
    done.check_returncode()
    return done.stdout


def job(command, params):
    folder = Path(params["folder"])
    own = ["--method", METHOD] if command == "train" else ["--out", folder / "predictions.csv"]
    return [command, "--store", folder / "store", "--labels", params["labels"], "--model", folder / "ties.model", *own]


@task
def plan(params=None):
    listed = [kith("passes", "--method", METHOD, *which).split() for which in (["--training"], [])]
    if listed != [TRAINING_PASSES, PREDICTION_PASSES]:
        raise AirflowFailException(f"This Kith has the passes {listed}. Put them in the DAG.")
    return [f"{index}/{params['shards']}" for index in range(1, params["shards"] + 1)]


@task
def ingest(params=None):
    nodes = ["--nodes", params["nodes"]] if params["nodes"] else []
    kith("ingest", "--edges", params["edges"], *nodes, "--store", Path(params["folder"], "store"))


@task
def shard(command, name, part, params=None):
    kith(*job(command, params), "--pass", name, "--shard", part)


@task
def fit(params=None):
    kith(*job("train", params))


@task
def write_rows(params=None):
    """Writes one table, and hands its counts to later tasks."""
    summary = Path(params["folder"], "summary.json")
    kith(*job("predict", params), "--pass", "rows", "--summary", summary)
    return json.loads(summary.read_text())["results"]["predictions"]["rowsByType"]


@dag(
    params={
        "edges": Param(type="string"),
        "nodes": Param(None, type=["null", "string"]),
        "labels": Param(type="string"),
        "folder": Param(type="string", description="Gets the store, ties.model and predictions.csv."),
        "shards": Param(8, type="integer", minimum=1),
    },
    default_args={"retries": 2, "retry_delay": timedelta(seconds=30)},
    max_active_runs=1,
)
def kith_run():
    parts = plan()

    def sharded(command, names):
        return [shard.override(task_id=f"{command}_{name}").partial(command=command, name=name).expand(part=parts) for name in names]

    chain(parts, ingest(), *sharded("train", TRAINING_PASSES), fit(), *sharded("predict", PREDICTION_PASSES[:-1]), write_rows())


kith_run()
