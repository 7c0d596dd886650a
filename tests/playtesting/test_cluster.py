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


def changes():
    """Each makes a worker's process stand for another installation. They are text, to be run there."""
    other = "import arbitre.playtesting.cluster_worker as w, arbitre.engine_digest as e\n"
    hiding = """
import sys
class Hiding:
    def find_spec(name, *_):
        if name in {names}:
            raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)
sys.meta_path.insert(0, Hiding)
for name in [name for name in sys.modules if name.partition(".")[0] == "arbitre"]:
    if "arbitre" in {names} or name in {names}:
        del sys.modules[name]
"""
    return [
        (
            f"{other}w.engine_digest = e.engine_digest = lambda: 'abc'",
            "another version of arbitre, with the engine abc",
        ),
        (
            hiding.format(names=["arbitre.engine_digest", "arbitre.playtesting.cluster_worker"]),
            "an older version",
        ),
        (hiding.format(names=["arbitre"]), "does not have arbitre installed"),
    ]


def test_a_worker_that_differs_is_refused_at_the_start_and_later(duel):
    plan = Plan(arbitre.load(duel(1)), ["random"] * 2)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **settings) as own,
        Client(own, set_as_default=False) as client,
    ):
        waiting = changes()[:1]

        def change_midway(_):
            while waiting:
                client.run(exec, waiting.pop()[0], {})

        report = simulate(plan, 10**6, scheduler=own.scheduler_address, on_progress=change_midway)
        assert "with the engine abc" in report.stopped and report.tally == simulate(plan, report.games).tally
        for change, words in changes():
            client.run(exec, change, {})
            report = simulate(plan, 5, scheduler=own.scheduler_address)
            assert report.games == 0 and words in report.stopped and min(client.nthreads()) in report.stopped
