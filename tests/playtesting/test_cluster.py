import json
import os
import signal

import arbitre
import pytest
from arbitre.playtesting import Plan, simulate
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def cluster():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as started:
        yield started


def test_a_cluster_gives_the_same_results_and_saves_failures_here(cluster, command, fate, tmp_path):
    words = ("simulate", fate, "--games", 30, "--failures", tmp_path, "--format", "json")
    there = json.loads(command(*words, "--scheduler", cluster.scheduler_address).stdout)
    assert arbitre.resume(there["failures"][0]["file"]).error.message == "Bad luck"
    assert there | {"seconds": 0} == json.loads(command(*words).stdout) | {"seconds": 0}


def test_a_worker_killed_midway_loses_no_game(cluster, duel):
    with Client(cluster, set_as_default=False) as client:
        living = list(client.run(os.getpid).values())
    plan, rows = Plan(arbitre.load(duel(1)), ["random"] * 2), []

    def kill_one(_):
        if len(rows) > 100 and len(living) == 2:
            os.kill(living.pop(), signal.SIGKILL)

    report = simulate(
        plan, 1500, scheduler=cluster.scheduler_address, on_progress=kill_one, on_rows=rows.extend
    )
    assert len(living) == 1 and [row[0] for row in rows] == list(range(1500))
    assert report.tally == simulate(plan, 1500).tally


@pytest.mark.parametrize("address", ["", "nonsense://"])
def test_what_is_no_address_gets_a_message(command, fate, address):
    run = command("simulate", fate, "--scheduler", address)
    assert run.exit_code == 1 and "Cannot reach a Dask scheduler" in run.stderr
