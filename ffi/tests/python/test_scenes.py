"""Scenes over a host's own storage."""

import pytest

from voxrt import check, ffi, get, lib, make, sized


def drift_in_lava(dimension):
    """The speed that one tick in lava gives a body, where the lava flows east."""
    blocks = make("vxr_blocks", lib.vxr_blocks_new, True)
    source, flowing = (
        get("vxr_block", lib.vxr_blocks_id, blocks, name) for name in [b"lava", b"lava[level=2]"]
    )
    block_at = ffi.callback("vxr_block_source", lambda _, x, y, z: source if x < 0 else flowing)
    scene = make("vxr_scene", lib.vxr_scene_new, blocks, block_at, ffi.NULL, dimension)
    body = sized("vxr_body", position=(0.5, 0, 0.5), velocity=(0.01, 0, 0))
    check(lib.vxr_scene_step(scene, body, sized("vxr_input"), ffi.NULL))
    # Lava halves a body's speed in each tick.
    return body.velocity.x * 2 - 0.01


def test_lava_pushes_three_times_as_hard_in_a_dimension_with_fast_lava():
    overworld = drift_in_lava(ffi.NULL)
    assert overworld > 0
    assert drift_in_lava(sized("vxr_dimension", fast_lava=True)) == pytest.approx(3 * overworld)
