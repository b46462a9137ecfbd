"""Runs the fake host as a user does, against the guest whose path is in VOXRT_GUEST."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image

SCRIPT = Path(__file__).with_name("fake_host.py")
STATE = re.compile(r"^tick +(\d+) +feet +(\S+) +(\S+) +(\S+) *(.*)$", re.MULTILINE)

TOP_OF_THE_STAIRS = 3.0
LAST_STEP_Z = 9.0
VIEWPORT = (640, 360)

# Boxes of the overlay, as left, top, right and bottom.
CROSSHAIR = (300, 160, 340, 200)
HOTBAR = (240, 342, 400, 356)
HUD = (210, 295, 430, 360)
HAND = (380, 200, 640, 360)


@dataclass
class Run:
    result: subprocess.CompletedProcess[str]
    picture: Path
    leftovers: list[Path]


@dataclass
class State:
    y: float
    z: float
    flags: list[str]


def run_host(folder: Path, guest: str) -> Run:
    temporary = folder / "temporary"
    temporary.mkdir()
    picture = folder / "picture.png"
    result = subprocess.run(
        [sys.executable, SCRIPT, "--guest", guest, "--overlay", picture],
        env={**os.environ, "TMPDIR": str(temporary)},
        capture_output=True,
        text=True,
        timeout=600,
    )
    return Run(result, picture, list(temporary.iterdir()))


@pytest.fixture(scope="module")
def walk(tmp_path_factory: pytest.TempPathFactory) -> Run:
    guest = os.environ.get("VOXRT_GUEST")
    if not guest:
        pytest.fail("set VOXRT_GUEST to the path of the program voxrt")
    run = run_host(tmp_path_factory.mktemp("walk"), guest)
    assert run.result.returncode == 0, run.result.stdout + run.result.stderr
    return run


@pytest.fixture
def alpha(walk: Run) -> Image.Image:
    with Image.open(walk.picture) as picture:
        assert picture.mode == "RGBA"
        assert picture.size == VIEWPORT
        return picture.getchannel("A")


def test_the_player_climbs_the_stairs(walk: Run) -> None:
    lines = STATE.findall(walk.result.stdout)
    first, *_, last = [State(float(y), float(z), flags.split()) for _, _, y, z, flags in lines]
    assert first.y < TOP_OF_THE_STAIRS / 2
    assert last.y == pytest.approx(TOP_OF_THE_STAIRS, abs=0.01)
    assert last.z > LAST_STEP_Z
    assert "on_ground" in last.flags


def test_the_guest_drops_no_record(walk: Run) -> None:
    assert "the guest reports" not in walk.result.stdout


def test_the_guest_exits_and_the_folders_go(walk: Run) -> None:
    assert "the guest has exited" in walk.result.stdout
    assert walk.leftovers == []


def test_the_overlay_has_a_crosshair(alpha: Image.Image) -> None:
    around = alpha.crop(CROSSHAIR)
    box = around.getbbox()
    assert box is not None
    left, top, right, bottom = box
    assert (left + right) / 2 == pytest.approx(around.width / 2, abs=1)
    assert (top + bottom) / 2 == pytest.approx(around.height / 2, abs=1)
    assert around.getpixel((left, (top + bottom) // 2)) > 0
    assert around.getpixel(((left + right) // 2, top)) > 0
    assert around.getpixel((left, top)) == 0


def test_the_overlay_has_a_hotbar(alpha: Image.Image) -> None:
    least, _ = alpha.crop(HOTBAR).getextrema()
    assert least > 0


def test_the_overlay_is_clear_elsewhere(alpha: Image.Image) -> None:
    for box in (CROSSHAIR, HUD, HAND):
        alpha.paste(0, box)
    assert alpha.getbbox() is None


def test_a_missing_guest_is_a_clear_error(tmp_path: Path) -> None:
    missing = tmp_path / "no-such-program"
    run = run_host(tmp_path, str(missing))
    assert run.result.returncode == 1
    assert run.result.stderr.startswith(f"error: cannot start the guest {missing}")
    assert "--guest" in run.result.stderr
    assert not run.picture.exists()
    assert run.leftovers == []


def test_a_guest_that_exits_early_is_a_clear_error(tmp_path: Path) -> None:
    run = run_host(tmp_path, shutil.which("false") or "false")
    assert run.result.returncode == 1
    assert run.result.stderr == "error: the guest exited with status 1 before the link\n"
