"""Files that people have, each with its right result."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from voxrt import VoxrtError, check, ffi, get, lib, make, sized

FILES = Path(__file__).parents[3] / "../shared/files"
CASES = json.loads((FILES / "expected.json").read_text()) if FILES.is_dir() else []
NO_BLOCKS = {"air", "cave_air", "void_air", "structure_void"}


def load(path, args):
    world = make("vxr_world", lib.vxr_world_new, ffi.NULL)
    options = sized("vxr_import_def")
    match args:
        case ["--dimension", name]:
            options.dimension = _text = ffi.new("char[]", name.encode())
        case ["--area", corners]:
            x0, z0, x1, z1 = map(int, corners.split(","))
            options.area, options.has_area = ((x0, 0, z0), (x1, 0, z1)), True
    report = sized("vxr_import_report")
    check(lib.vxr_world_import(world, options, bytes(FILES / path), ffi.NULL, 0, report))
    return world, report


def state_of(world, block):
    blocks = make("vxr_blocks", lib.vxr_world_blocks, world)
    text = ffi.new("char[]", 2048)
    get("size_t", lib.vxr_blocks_name, blocks, block, text, len(text))
    return parsed(ffi.string(text).decode())


def parsed(state):
    name, _, properties = state.rstrip("]").partition("[")
    return name, {pair for pair in properties.split(",") if pair}


def names_in(world, boxes):
    ids = Counter()
    for least, greatest in boxes:
        cells = np.zeros(np.prod(np.subtract(greatest, least) + 1), np.uint32)
        out = ffi.from_buffer("vxr_block[]", cells)
        check(lib.vxr_world_read_blocks(world, (least, greatest), out, len(cells)))
        if cells.any():
            ids.update(dict(zip(*np.unique(cells, return_counts=True), strict=True)))
    names = Counter()
    for block, count in ids.items():
        names[state_of(world, int(block))[0]] += int(count)
    return Counter({name: count for name, count in names.items() if name not in NO_BLOCKS})


def section_boxes(world):
    count = get("size_t", lib.vxr_world_sections, world, ffi.NULL, 0)
    sections = ffi.new("vxr_section_pos[]", count)
    get("size_t", lib.vxr_world_sections, world, sections, count)
    corners = [(16 * it.x, 16 * it.y, 16 * it.z) for it in sections]
    return [(corner, tuple(at + 15 for at in corner)) for corner in corners]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join([case["input"], *case["args"]]))
def test_every_file_gives_its_expected_result(case):
    try:
        world, report = load(case["input"], case["args"])
    except VoxrtError as error:
        assert re.search(case.get("error") or case["or_error"], str(error))
        return
    assert "error" not in case and report.skipped_count == 0
    assert (report.unknown_block_count > 0) == ("unknown_blocks" in case)

    names = names_in(world, section_boxes(world))
    assert names.total() == case.get("blocks", names.total())
    assert case.get("names", {}).items() <= names.items()
    for layer in case.get("layers", []):
        (x0, z0, x1, z1), y = layer["area"], layer["y"]
        assert layer["names"].items() <= names_in(world, [((x0, y, z0), (x1, y, z1))]).items()
    for state in case.get("states", []):
        found = state_of(world, get("vxr_block", lib.vxr_world_get_block, world, state["at"]))
        name, properties = parsed(state["state"])
        assert found[0] == name and properties <= found[1]
    if "size" in case:
        far = report.bounds.to
        assert [far.x + 1, far.y + 1, far.z + 1] == case["size"]
    if "block_entities" in case:
        assert report.block_entities + report.stray_block_entities == case["block_entities"]
    for light in case.get("light", []):
        check(lib.vxr_world_update(world, ffi.NULL))
        found = ffi.new("vxr_light *")
        check(lib.vxr_world_get_light(world, light["at"], found))
        assert light["levels"][0] <= getattr(found, light["kind"]) <= light["levels"][1]
    if "relight" in case:
        path = bytes(FILES / case["input"])
        java = make("vxr_java_reader", lib.vxr_java_reader_open, path, ffi.NULL, 0, ffi.NULL)
        found = sized("vxr_light_report")
        check(lib.vxr_java_reader_relight(java, ffi.NULL, found))
        assert {key: getattr(found, key) for key in case["relight"]} == case["relight"]
