"""Playing alone."""

import subprocess
from pathlib import Path

import numpy as np
from desktop import share_of_magenta, until, write_magenta, write_settings

# Parts of the picture, for a player who looks down at 45 degrees.
NEAR_FLOOR = (30, 55, 45, 75)
FAR_FLOOR = (0, 0, 20, 4)
# GLFW's numbers.
A, B, Y, RIGHT_BUMPER, START = 0, 1, 3, 5, 7


def look_down(client):
    client.turn(0, 300)
    client.until_it_says("look", "0.00 45.00")


def test_a_player_walks_and_builds_and_finds_it_all_again(start):
    client = start("--save", "world.voxrt", "--seed", 395).play()
    sky, ground = client.part(0, 0, 100, 10), client.part(0, 60, 60, 85)
    assert np.median(sky[..., 2]) > 230
    assert np.mean(ground[..., 1] > ground[..., 2]) > 0.9

    start_z = client.numbers("position")[2]
    client.do("keydown", "w")
    until(lambda: client.numbers("position")[2] > start_z + 1)
    client.do("keyup", "w")
    client.key("r")
    until(lambda: client.numbers("position")[2] == start_z)
    look_down(client)
    client.key("9")
    client.do("click", 3)
    client.until_it_says("target", "glowstone")
    client.key("q")
    left = client.statistics()
    assert client.stop() == 0

    client = start("--save", "world.voxrt").play()
    found = client.statistics()
    for name in ["position", "look", "target"]:
        assert found[name] == left[name]
    client.do("click", 1)
    until(lambda: "glowstone" not in client.statistics()["target"])


def test_a_held_torch_lights_what_is_near_at_night(alone):
    client = alone()
    look_down(client)
    client.key("n")
    until(lambda: client.part(*NEAR_FLOOR).mean() < 40, "night")
    client.key("l")
    near = client.part(*NEAR_FLOOR).mean(axis=(0, 1))
    assert near[0] > 80 and near[0] > near[2] + 15
    assert client.part(*FAR_FLOOR).mean() < near.mean() - 20


def test_f5_shows_the_player_in_a_skin_from_behind_and_from_the_front(alone, home):
    write_magenta(home / "old skin.PNG", (64, 32))
    client = alone("--skin", "old skin.PNG")
    body = (47, 50, 53, 62)
    for camera_z, shows_body in [(-3.5, True), (4.5, True), (0.5, False)]:
        client.key("F5")
        assert client.numbers("camera")[2] == camera_z
        assert (share_of_magenta(client.part(*body)) > 0.9) == shows_body
    client.key("q")
    until(lambda: share_of_magenta(client.part(70, 70, 100, 100)) > 0.2, "the empty hand")


def test_resources_dress_the_world_and_the_hotbar(alone, home):
    write_magenta(home / "pack/assets/minecraft/textures/block/stone.png", (16, 16))
    client = alone("--resources", "pack")
    assert share_of_magenta(client.part(0, 60, 60, 80)) == 1
    assert share_of_magenta(client.part(25, 94, 27, 96)) == 1


def test_settings_change_the_picture_and_the_mouse(alone, home):
    def seen(**settings):
        write_settings(home, **settings)
        client = alone()
        until(lambda: len(set(client.statistics()["sections"].split(" of "))) == 1)
        client.wait_for_frames()
        return client

    def colours(client, *part):
        return len(np.unique(client.part(*part).reshape(-1, 3), axis=0))

    floor, horizon, held_block = (0, 80, 20, 90), (0, 52, 40, 53), (70, 70, 100, 90)
    plain = seen(texture_filter='"nearest"')
    sharp_colours = colours(plain, *floor)
    foggy_blue = plain.part(*horizon)[..., 2].mean()
    jagged_colours = colours(plain, *held_block)
    plain.stop()
    smooth = seen(texture_filter='"nearest"', msaa=16)
    assert colours(smooth, *held_block) > 1.2 * jagged_colours
    smooth.stop()
    other = seen(texture_filter='"linear"', fog="false", sensitivity=2, invert_y="true")
    assert colours(other, *floor) > 1.5 * sharp_colours
    assert other.part(*horizon)[..., 2].mean() < foggy_blue - 20
    other.turn(100, 100)
    other.until_it_says("look", "30.00 -30.00")


def test_a_gamepad_does_what_the_mouse_and_the_keys_do(start):
    client = start("--save", "floor.voxrt")
    client.expect("The world is ready")

    def tap(*buttons, **axes):
        client.gamepad(*buttons, **axes)
        client.gamepad()

    tap(START)
    client.gamepad(left=(0.1, -0.1), right=(0.1, 0.1))
    assert client.statistics()["look"] == "0.00 0.00", "a stick at rest drifts"
    tap(RIGHT_BUMPER)
    assert client.statistics()["holding"] == "1 oak_stairs"
    # In the inventory, the stick carries the stairs out to the left edge, and A drops them there.
    tap(Y)
    client.click(229, 474)
    edge = client.part(0, 49, 1, 51)
    client.gamepad(left=(-1, 0))
    until(lambda: (client.part(0, 49, 1, 51) != edge).any(), "the pointer")
    tap(A)
    tap(B)
    facts = client.statistics()
    assert (facts["holding"], facts["position"]) == ("0 items", "0.50 64.00 0.50")

    client.gamepad(A, left=(0, -1))
    until(lambda: client.numbers("position")[2] > 3)
    client.unplug_gamepad()
    until(lambda: (client.numbers("position") == client.numbers("position")).all(), "rest")
    client.gamepad(right=(0, 1))
    client.until_it_says("look", "0.00 90.00")
    client.gamepad(triggers=(-1, 1))
    client.until_it_says("target", "bedrock")


def test_the_loading_card_keeps_its_rules(tmp_path):
    here = Path(__file__).parent
    program = tmp_path / "loading"
    subprocess.run(["c++", "-I", here.parent, here / "loading_test.cpp", "-o", program], check=True)
    assert subprocess.run([program]).returncode == 0
