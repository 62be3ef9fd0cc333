"""Reaching a cluster, and what is said when that fails."""

import shutil
import socket
import subprocess
import sys

import dask
import pytest

from grader import api
from grader.errors import InputError


@pytest.fixture
def grade(make_assignment, doubling_class, tmp_path):
    folder, source = make_assignment(), doubling_class(3)
    return lambda address, **more: api.grade(folder, source, tmp_path / "out", scheduler=address, **more)


def test_without_dask_the_extra_is_named(grade, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"needs Dask.*\[cluster\]"):
        grade("tcp://127.0.0.1:1")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "http://127.0.0.1:8787", "tcp://127.0.0.1:99999"])
def test_a_wrong_address_is_explained(address, grade):
    with pytest.raises(InputError, match="is not a scheduler's address"):
        grade(address)


def test_an_absent_scheduler_is_explained(grade, monkeypatch):
    monkeypatch.setattr("grader.execution.cluster.connection.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(
            InputError, match=r"No Dask scheduler can be reached at .*Check that it is running"
        ):
            grade("tcp://{}:{}".format(*unheard.getsockname()))


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes a certificate with openssl.")
def test_over_tls_from_no_worker_to_a_lost_scheduler(grade, start_cluster, tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=marking"
    subprocess.run(
        [*make.split(), "-keyout", "key.pem", "-out", "cert.pem"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    cert, key = str(tmp_path / "cert.pem"), str(tmp_path / "key.pem")
    tls = "--protocol", "tls", "--tls-ca-file", cert, "--tls-cert", cert, "--tls-key", key
    ours = {"ca-file": cert, "client.cert": cert, "client.key": key}
    with start_cluster(*tls) as cluster:
        with pytest.raises(InputError, match="certificates"):
            grade(cluster.address)
        with dask.config.set({f"distributed.comm.tls.{name}": path for name, path in ours.items()}):
            with dask.config.set({"grader.wait": "0.2s"}), pytest.raises(InputError, match="no worker"):
                grade(cluster.address)
            cluster.add("only", *tls)
            assert grade(cluster.address).marked == 3
            monkeypatch.setattr("grader.execution.cluster.connection.CONNECT_SECONDS", 2)
            with pytest.raises(InputError, match="The scheduler was lost"):
                grade(cluster.address, afresh=True, progress=lambda *_: cluster.scheduler.kill())
