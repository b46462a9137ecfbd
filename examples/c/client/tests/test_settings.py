"""The file of settings, the command line, and the menu."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tomllib
from desktop import CLIENT, Screen, environment_in, settings_file, write_magenta

# Places in the menu, in a window of 800 by 640 at 96 dpi.
SETTINGS_TAB = (240, 62)
WIDEST_VIEW = (706, 94)
INVERT_Y = (273, 218)
MSAA_OF_8 = (419, 404)
NAME = (500, 466)
SKIN = (500, 497)


def refusal(home, *options):
    """With no screen, a client that accepts all it is given fails only for want of a window."""
    environment = {**environment_in(home), "DISPLAY": ""}
    ended = subprocess.run(
        [CLIENT, *options], env=environment, cwd=home, capture_output=True, text=True, timeout=90
    )
    assert ended.returncode in (1, 2)
    return ended.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("msaa = 3", "msaa: it must be 0, 2, 4, 8 or 16"),
        ("msaa = false", "msaa: it must be 0, 2, 4, 8 or 16"),
        ("field_of_view = 70.5", "a whole number from 30 to 110"),
        ("field_of_view = 4294967366", "a whole number from 30 to 110"),
        ("volume = nan", "a number from 0 to 1"),
        ('vsync = "yes"', "true or false"),
        ('texture_filter = "soft"', '"nearest", "mipmap" or "linear"'),
        ("fov = 70", "there is no such setting; there are field_of_view,"),
        ("[video]", "video: there is no such setting"),
        ("name = Ada", "Error while parsing value"),
        ('name = "A\\u0007"', "name: "),
        ('skin = "gone.png"', "cannot read gone.png: No such file"),
        ('skin = "."', "it is not a file"),
        ("fog = false", "cannot redefine"),
    ],
)
def test_a_mistake_names_its_line(home, line, cause):
    settings_file(home).write_bytes(f"\ufeff# Mine\r\nfog = true\r\n\r\n{line}\r\n".encode())
    message = refusal(home)
    assert message.startswith(f"{settings_file(home)}, line 4: ")
    assert cause in message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--connect", "ftp://127.0.0.1"], "must start with http"),
        (["--connect", "127.0.0.1:port"], "is not the address of a server"),
        (["--connect", "127.0.0.1", "--seed", "1"], "excludes"),
        (["--radius", "99"], "99"),
        (["--seed", "seven"], "seven"),
        (["--seed", "99999999999999999999999"], "99999"),
        (["--skin", "small.png"], "16×16"),
        (["--resources", "gone.zip"], "gone.zip"),
        (["--save", "small.png"], "small.png"),
        (["--name", "n" * 33], "32"),
    ],
)
def test_a_mistake_in_the_options_names_its_cause(home, options, cause):
    write_magenta(home / "small.png", (16, 16))
    assert cause in refusal(home, *options)


def test_the_manual_has_the_defaults_that_a_new_file_gets(start, home):
    manual = (Path(__file__).parents[4] / "docs/native-client.md").read_text()
    documented = re.search(r"```toml\n(.*?)```", manual, re.S)[1]
    settings_file(home).write_text(documented)
    assert "cannot open a window" in refusal(home)

    client = start("--save", "floor.voxrt", "--settings", "new/my.toml", "--radius", 3).play()
    client.key("l")
    assert client.stop() == 0
    written = tomllib.loads((home / "new/my.toml").read_text())
    assert written == tomllib.loads(documented) | {"held_torch": True}


@pytest.mark.parametrize("density", [1, 1.5])
def test_the_menu_sets_the_file_and_keeps_the_rest_of_it(keep, start, home, density):
    screen = keep(Screen((int(800 * density), int(640 * density))))
    screen.run("xrdb", "-nocpp", text=f"Xft.dpi: {96 * density}\n")
    before = "\ufeffName = 'Zoë'  # me\r\n\r\nMSAA = 0 # fast\r\ndistance = 3"
    settings_file(home).write_bytes(before.encode())
    client = start("--save", "floor.voxrt", screen=screen)
    client.expect("The world is ready")

    def click(place):
        client.click(*np.multiply(place, density))

    for place in [SETTINGS_TAB, WIDEST_VIEW, INVERT_Y, NAME]:
        click(place)
    client.do("type", ' "B"')
    client.key("Return")
    click(NAME)
    client.do("type", " and what Escape drops")
    client.key("Escape")
    click(SKIN)
    client.do("type", "gone.png")
    client.key("Return")
    click(MSAA_OF_8)
    client.key("Escape")

    after = settings_file(home).read_bytes().decode()
    assert after.startswith(
        '\ufeffName = "Zoë \\"B\\""  # me\r\n\r\nMSAA = 8 # fast\r\ndistance = 3\r\n'
    )
    settings = tomllib.loads(after[1:])
    assert (settings["field_of_view"], settings["invert_y"], len(settings)) == (110, True, 5)
