"""Runs a model with the seeds 1 to RUNS, and prints as ModelRuns.java does. Usage: timed|series MODEL RUNS [NAME=VALUE...]"""

import gc
import json
import sys
import time

import mesa
from mesa.discrete_space import Cell

from mesa_models import MODELS

mode, name, runs, *settings = sys.argv[1:]
parameters = {key: json.loads(value) for key, value in (setting.split("=") for setting in settings)}


def print_time(seed):
    began = time.process_time()
    model = MODELS[name](seed, **parameters)
    for _ in range(model.duration):
        model.step()
    print("timed", time.process_time() - began)


def print_series(seed):
    model = MODELS[name](seed, **parameters)
    rows = []
    for _ in range(model.duration):
        model.step()
        rows.append(model.census())
    for series in rows[0]:
        print("series", series, *(row[series] for row in rows))


print("Mesa", mesa.__version__)
gc.freeze()  # Collections need not go through the imported modules.
for seed in range(1, int(runs) + 1):
    {"timed": print_time, "series": print_series}[mode](seed)
    # Mesa's caches keep every earlier model alive, which would slow the collections of later runs.
    Cell.get_neighborhood.cache_clear()
    Cell._neighborhood.cache_clear()
    mesa.Agent._ids.clear()
    gc.collect()
