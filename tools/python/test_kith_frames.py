"""Run it with `KITH=./kith python -m unittest discover tools/python`."""

import itertools
import unittest

import pandas as pd
from kith_frames import classify


class ClassifyTest(unittest.TestCase):
    def test_households_and_teams_are_told_apart(self):
        """People live in threes and work in eights."""
        people = [f"{number:03}" for number in range(240)]
        groups = [("family", people[start::80]) for start in range(80)]
        groups += [("colleague", people[start : start + 8]) for start in range(0, 240, 8)]
        ties = pd.DataFrame(
            [(*pair, kind) for kind, members in groups for pair in itertools.combinations(members, 2)],
            columns=["source", "target", "type"],
        )

        predictions = classify(ties[["source", "target"]], ties.sample(200, random_state=1), options=["--quiet"])

        found = {frozenset((row.source, row.target)): row.type for row in predictions.itertuples()}
        self.assertEqual(found, {frozenset((row.source, row.target)): row.type for row in ties.itertuples()})
        self.assertEqual(predictions["given"].sum(), 200)
