"""litemapy and nbtlib read the schematics that voxrt writes."""

import io

import litemapy
import nbtlib
import pytest

from voxrt import check, ffi, get, lib, make, own, sized

CORNER = (-5, 60, 13)
SIZE = (19, 3, 7)
CHEST_OFFSET = (18, 2, 6)
CHEST = "chest[facing=west,type=single,waterlogged=false]"
ITEMS = nbtlib.parse_nbt('[{Slot: 3b, id: "minecraft:diamond", count: 5}]')


def state_at(x, y, z):
    """One of so many states that their indices are split between longs, and take two varint bytes."""
    number = (x + 19 * z + 133 * y) % 151
    if (x, y, z) == CHEST_OFFSET:
        return CHEST
    if number == 150:
        return "air"
    instrument = ["harp", "bell", "flute"][number // 50]
    powered = ["false", "true"][number % 2]
    return f"note_block[instrument={instrument},note={number % 25},powered={powered}]"


EXPECTED = {
    (x, y, z): f"minecraft:{state_at(x, y, z)}"
    for y in range(SIZE[1])
    for z in range(SIZE[2])
    for x in range(SIZE[0])
}


def in_world(offset):
    return tuple(start + step for start, step in zip(CORNER, offset, strict=True))


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """Gives the path of the scene in a format."""
    blocks = make("vxr_blocks", lib.vxr_blocks_new, True)
    world = make("vxr_world", lib.vxr_world_new, ffi.NULL)
    for offset, state in EXPECTED.items():
        block = get("vxr_block", lib.vxr_blocks_id, blocks, state.encode())
        check(lib.vxr_world_set_block(world, in_world(offset), block, ffi.NULL))
    entity = io.BytesIO()
    nbtlib.File({"DataVersion": nbtlib.Int(3955), "Items": ITEMS}).write(entity)
    data = entity.getvalue()
    check(lib.vxr_world_set_data(world, in_world(CHEST_OFFSET), data, len(data), False))

    def write(model_format):
        file, report = ffi.new("vxr_bytes **"), sized("vxr_export_report")
        check(lib.vxr_world_export(world, model_format, ffi.NULL, file, report))
        assert (report.blocks, report.lost_count) == (len(EXPECTED) - 2, 0)
        owner, start = own("vxr_bytes", file[0]), ffi.new("uint8_t **")
        size = get("size_t", lib.vxr_bytes_view, owner, start)
        path = tmp_path_factory.mktemp("export") / "model"
        path.write_bytes(ffi.buffer(start[0], size))
        return path

    return write


def states_of(region):
    return {cell: region[cell].to_block_state_identifier() for cell in region.block_positions()}


def test_litemapy_reads_a_litematic(export):
    schematic = litemapy.Schematic.load(export(lib.VXR_MODEL_LITEMATIC))
    assert (schematic.lm_version, schematic.mc_version) == (7, 3955)
    (region,) = schematic.regions.values()
    assert states_of(region) == EXPECTED
    (chest,) = region.tile_entities
    assert (tuple(chest.position), chest.data["Items"]) == (CHEST_OFFSET, ITEMS)


def test_litemapy_reads_a_structure(export):
    file = nbtlib.load(export(lib.VXR_MODEL_STRUCTURE_NBT))
    (chest,) = (block for block in file["blocks"] if "nbt" in block)
    assert tuple(chest["pos"]) == CHEST_OFFSET
    assert chest["nbt"] == {"id": "minecraft:chest", "Items": ITEMS}
    region, data_version = litemapy.Region.from_structure_nbt(file)
    assert (states_of(region), data_version) == (EXPECTED, 3955)


def test_nbtlib_finds_the_tags_of_sponge_2_with_their_types(export):
    file = nbtlib.load(export(lib.VXR_MODEL_SCHEM))
    assert file.root_name == "Schematic"
    header = [file[name].snbt() for name in ["Version", "DataVersion", "Width", "Height", "Length"]]
    assert header == ["2", "3955", "19s", "3s", "7s"]
    assert set(file["Palette"]) == set(EXPECTED.values())
    assert sorted(file["Palette"].values()) == list(range(file["PaletteMax"]))
    (chest,) = file["BlockEntities"]
    assert chest["Pos"].snbt() == "[I; 18, 2, 6]"
    assert (chest["Id"], chest["Items"]) == ("minecraft:chest", ITEMS)
