import subprocess
from pathlib import Path

import pytest
from desktop import Client, Screen, write_settings
from serving import Server, write_floor


@pytest.fixture
def keep():
    """Has programs end with the test, the last one first."""
    programs = []

    def kept(program):
        programs.append(program)
        return program

    yield kept
    for program in reversed(programs):
        program.kill()


@pytest.fixture
def screen(keep):
    return keep(Screen())


@pytest.fixture
def home(tmp_path):
    """The player's folder. It has cheap settings, and the save of a bare floor."""
    write_settings(tmp_path)
    write_floor(tmp_path / "floor.voxrt")
    return tmp_path


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    library = tmp_path_factory.mktemp("probe") / "probe.so"
    source = Path(__file__).with_name("probe.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library], check=True)
    return library


@pytest.fixture
def start(keep, screen, home, probe):
    def start(*options, screen=screen, **variables):
        return keep(Client(screen, home, probe, *options, **variables)).placed()

    return start


@pytest.fixture
def alone(start):
    """Starts the client on the floor, ready to play."""
    return lambda *options, **variables: start(
        "--save", "floor.voxrt", *options, **variables
    ).play()


@pytest.fixture
def serve(keep, home):
    def serve(*options, port=0):
        return keep(Server(home, port, "--world", "home=floor.voxrt", *options)).listening()

    return serve
