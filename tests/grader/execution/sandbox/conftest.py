import os
import socket
import sys

import pytest

CONFINED = ["landlock", "landlock:1", "landlock:2", "landlock:4", "jail"]


@pytest.fixture(scope="module", params=CONFINED)
def isolation(request):
    """Each kind of confinement that this machine can give."""
    if sys.platform != "linux":
        pytest.skip("only Linux confines")
    import landlockpy

    if request.param == "jail" and os.geteuid() != 0:
        pytest.skip("the jail takes root")
    if request.param != "jail" and not landlockpy.supported():
        pytest.skip("this kernel has no Landlock")
    return request.param


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server
