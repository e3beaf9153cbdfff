"""A real Dask scheduler and workers, all on 127.0.0.1."""

import socket

import pytest

from crawler.play.simulation import workers

distributed = pytest.importorskip("distributed")

SIMULATE = "simulate", "--seed", "1", "--runs", "40", "--days", "8", "--vary", "party.evasion=0,1"


def test_a_cluster_gives_the_same_result(crawler):
    with distributed.LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    ) as cluster:
        assert cluster.scheduler_address.startswith("tcp://127.0.0.1:")
        clustered = crawler.json(*SIMULATE, "--cluster", cluster.scheduler_address)
    assert clustered == crawler.json(*SIMULATE, "--jobs", "1")


def test_an_unreachable_scheduler_gets_a_clear_error(crawler, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert f"No Dask scheduler answers at {address}" in crawler.refuses(
            *SIMULATE, "--cluster", address
        )
