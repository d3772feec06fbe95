"""Tests whether two programs' runs of a model have the same means at every step. Usage: FILE FILE

The statistic is the largest of Welch's t over all series and steps. Its distribution comes from dealing whole runs out to the two
programs at random, so the p-value allows for the many steps and for their correlation.
"""

import sys

import numpy as np
from scipy.stats import permutation_test


def read(path):
    """By the name of a series, an array of runs by steps."""
    series = {}
    with open(path, encoding="utf-8") as lines:
        for _, name, *values in (line.split() for line in lines if line.startswith("series ")):
            series.setdefault(name, []).append(values)
    return {name: np.array(runs, dtype=float) for name, runs in series.items()}


def largest_t(some, others):
    a, b = table[some], table[others]
    variance = a.var(axis=0, ddof=1) / len(a) + b.var(axis=0, ddof=1) / len(b)
    # The floor serves a step at which all runs have one value.
    return np.max(np.abs(a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(np.maximum(variance, 1e-18)))


ours, theirs = map(read, sys.argv[1:])
if not ours or ours.keys() != theirs.keys():
    sys.exit(f"the series differ: {list(ours)} and {list(theirs)}")
table = np.hstack([np.vstack([ours[name], theirs[name]]) for name in ours])
groups = np.split(np.arange(len(table)), [len(next(iter(ours.values())))])
result = permutation_test(groups, largest_t, vectorized=False, alternative="greater", n_resamples=4999, rng=1)
print("p", result.pvalue)
print("means", ", ".join(f"{name} {ours[name].mean():.4g} and {theirs[name].mean():.4g}" for name in ours))
