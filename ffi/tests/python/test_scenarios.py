"""Plays the recorded movement scenarios through the C library, and compares with ==."""

import functools
import json
import subprocess
from pathlib import Path

import pytest

from voxrt import check, ffi, get, lib, make, sized

ROOT = Path(__file__).parents[3]
PARITY = ROOT / "../shared/parity"
if not PARITY.is_dir():
    pytest.skip(f"{PARITY} is absent", allow_module_level=True)

EXPORT = "cargo run --quiet --package voxrt-replay --example scenarios --"
SUITES = {
    name: json.loads(subprocess.check_output([*EXPORT.split(), PARITY / name], cwd=ROOT))
    for name in ["movement", "recorded"]
}
SCENARIOS = [
    pytest.param(name, scenario, id=scenario["id"])
    for name, suite in SUITES.items()
    for scenario in suite["scenarios"]
]


def constant(kind, name):
    return getattr(lib, f"VXR_{kind}_{name.upper().replace('-', '_').replace('.', '_')}")


@functools.cache
def blocks_of(suite):
    table = make("vxr_blocks", lib.vxr_blocks_new, False)
    name, text = ffi.new("char[]", b"scenarios"), ffi.new("char[]", SUITES[suite]["pack"].encode())
    check(lib.vxr_blocks_load_pack(table, [(name, text)], 1, ffi.NULL))
    return table


def starting_body(start, rules):
    fields = {**start, **start["attributes"], **start["effects"]}
    for name in ["attributes", "effects", "memory"]:
        del fields[name]
    assert fields.pop("size") is None
    fields.update(rules=constant("RULES", rules), pose=constant("POSE", start["pose"]))
    return sized("vxr_body", **fields)


def compare(body, checkpoint):
    for name, expected in checkpoint.items():
        if name in ("position", "velocity"):
            for axis, part in zip("xyz", expected, strict=True):
                assert part in (None, getattr(getattr(body, name), axis)), (name, checkpoint)
        elif name != "tick" and expected is not None:
            expected = constant("POSE", expected) if name == "pose" else expected
            assert getattr(body, name) == expected, (name, checkpoint)


@pytest.mark.parametrize(("suite", "scenario"), SCENARIOS)
def test_scenario(suite, scenario):
    blocks = blocks_of(suite)
    choices = sized("vxr_world_def", light=False, meshing=False, fast_lava=scenario["fast_lava"])
    choices.blocks = blocks
    world = make("vxr_world", lib.vxr_world_new, choices)
    for fill in scenario["fills"]:
        block = get("vxr_block", lib.vxr_blocks_id, blocks, fill["block"].encode())
        check(lib.vxr_world_fill(world, fill["from"], fill["to"], block))
    assert any(tick["expected"] for tick in scenario["ticks"])
    for rules in scenario["rules"]:
        body = starting_body(scenario["start"], rules)
        player = get("uint64_t", lib.vxr_world_add_body, world, body)
        for tick in scenario["ticks"]:
            for name in ["velocity", "frozen_ticks"]:
                if tick.get(f"set_{name}") is not None:
                    setattr(body, name, tick[f"set_{name}"])
            # Every tick goes through the struct, which must lose nothing of the body.
            check(lib.vxr_world_set_body(world, player, body))
            controls = sized("vxr_input", has_yaw=True, has_pitch=True, **tick["input"])
            check(lib.vxr_world_step(world, player, controls, ffi.NULL))
            check(lib.vxr_world_get_body(world, player, body))
            for checkpoint in tick["expected"]:
                compare(body, checkpoint)
