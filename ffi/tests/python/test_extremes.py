"""Calls every function with valid pointers and extreme numbers. None may panic or crash."""

import math
import random
import re
from pathlib import Path

import pytest

from voxrt import PREFIX, check, ffi, get, lib, make, own, sized

ROUNDS = 60
ROOM = 6000
LIMIT = 1 << 25
SIGNED = [0, 0, 1, -1, 3, LIMIT - 1, -LIMIT, LIMIT, LIMIT >> 4, 2**31 - 1, -(2**31)]
UNSIGNED = [0, 0, 0, 1, 1, 1, 2, 3, 200, 2**31, 2**64 - 1]
FLOATS = [0, 0.5, 1, 1, -1, 3, LIMIT, -LIMIT, 1e-30, 1e30, math.inf, math.nan]
TEXTS = [b"", b"stone", b"#12345678", b"{}", "é\n".encode(), b"[" * 5000]
HEADER = (PREFIX / "include/voxrt.h").read_text(encoding="utf-8")
FUNCTIONS = dict(re.findall(r"(?m)^vxr_result (\w+)\(([^;]*)\);", HEADER))
PACK = Path(__file__).parents[3] / "examples/resource-pack/pack"
# These take a struct's size, functions or a path to write to.
LEFT_OUT = re.compile(
    r".*_init|vxr_storage_(new|open_file)|vxr_scene_new|vxr_found_add|vxr_convert|vxr_guest_open"
)


def take_one(kind, function, world):
    taken = ffi.new(f"{kind} **")
    assert get("size_t", function, world, taken, 1) == 1
    return own(kind, taken[0])


def resources_and_image():
    world = make("vxr_world", lib.vxr_world_new, ffi.NULL)
    path = ffi.new("char[]", bytes(PACK))
    check(lib.vxr_world_load_resources(world, [{"path": path}], 1, ffi.NULL))
    resources = make("vxr_resources", lib.vxr_world_resources, world)
    image = ffi.new("vxr_image **")
    get("uint32_t", lib.vxr_resources_image, resources, lib.VXR_PACKING_ARRAY, image)
    return resources, own("vxr_image", image[0])


def one_of_each_object(folder):
    blocks = make("vxr_blocks", lib.vxr_blocks_new, True)
    world = make("vxr_world", lib.vxr_world_new, sized("vxr_world_def", memory_limit=1 << 22))
    check(lib.vxr_world_fill(world, (0, -1, 0), (3, 0, 3), 1))
    check(lib.vxr_world_update(world, ffi.NULL))
    mesh = take_one("vxr_mesh", lib.vxr_world_take_meshes, world)
    check(lib.vxr_world_remesh(world))
    job = take_one("vxr_job", lib.vxr_world_take_jobs, world)
    get("uint64_t", lib.vxr_world_add_body, world, sized("vxr_body"))
    get("uint64_t", lib.vxr_world_add_viewer, world, (0, 0, 0), 2, 2)
    storage = make("vxr_storage", lib.vxr_storage_new, ffi.NULL)
    source = sized("vxr_source_def", seed=7)
    server = make("vxr_server", lib.vxr_server_new, ffi.NULL)
    served = make("vxr_world", lib.vxr_world_open, ffi.NULL, source)
    check(lib.vxr_server_add_world(server, b"world", served, ffi.NULL, ffi.NULL))
    client = make("vxr_client", lib.vxr_client_new, sized("vxr_client_def", radius=2), b"Ada")
    message = ffi.new("vxr_message *")
    check(lib.vxr_client_connect(client))
    assert get("size_t", lib.vxr_client_take_messages, client, message, 1) == 1
    connection = get("uint64_t", lib.vxr_server_connect, server)
    check(lib.vxr_server_receive(server, connection, message.data, message.size))
    check(lib.vxr_server_tick(server, ffi.NULL))
    while get("size_t", lib.vxr_server_take_messages, server, connection, message, 1):
        check(lib.vxr_client_receive(client, message.data, message.size))
    standing = sized("vxr_body", position=(0.5, 1, 0.5))
    walker = get("uint64_t", lib.vxr_world_add_body, world, standing)
    # A struct that is made from a tuple may have anything in the fields that the tuple lacks.
    goal = ffi.new("vxr_goal *", {"cell": (3, 1, 3)})
    others = [
        make("vxr_bytes", lib.vxr_blocks_shader_table, blocks),
        make("vxr_clip", lib.vxr_world_copy, world, (0, 0, 0), (2, 2, 2)),
        make("vxr_clock", lib.vxr_clock_new),
        make("vxr_feed", lib.vxr_world_watch, world),
        make("vxr_figures", lib.vxr_figures_new),
        make("vxr_guest", lib.vxr_guest_open, ffi.NULL, bytes(folder / "bridge")),
        make("vxr_player_camera", lib.vxr_player_camera_new),
        make("vxr_java_reader", lib.vxr_java_reader_open, ffi.NULL, ffi.NULL, 0, ffi.NULL),
        make("vxr_layout", lib.vxr_layout_new, ffi.NULL, 16, [(0, 0, 3, 0)], 1),
        make("vxr_mesher", lib.vxr_mesher_new),
        make("vxr_path", lib.vxr_world_find_path, world, walker, goal[0], ffi.NULL),
        make("vxr_runner", lib.vxr_runner_new),
        make("vxr_scene", lib.vxr_world_scene, world),
        make("vxr_terrain", lib.vxr_terrain_new, blocks, 7, 1),
    ]
    others += resources_and_image()
    everything = [blocks, world, mesh, job, storage, server, client, *others]
    return {ffi.typeof(it): it for it in everything}


def extreme(rng, kind):
    if kind.kind == "pointer":
        return ffi.NULL if kind.item.cname != "char" else NAME
    if kind.kind == "array":
        return [extreme(rng, kind.item) for _ in range(kind.length)]
    if kind.kind == "struct":
        return [extreme(rng, field.type) for _, field in kind.fields]
    if kind.cname in ("float", "double"):
        return rng.choice(FLOATS)
    return ffi.cast(kind, rng.choice(SIGNED if kind.cname.startswith("int") else UNSIGNED))


NAME = ffi.new("char[]", b"stone")


def array_of(rng, kind):
    """Room for any count, with a few extreme items or fields at its start."""
    items = ffi.new(f"{kind.cname}[]", ROOM)
    fields = dict(kind.fields) if kind.kind == "struct" else {}
    if "struct_size" in fields:
        name = kind.cname.removeprefix("struct ")
        items[0] = sized(name)[0]
        for key in rng.choices(list(fields)[1:], k=2):
            if fields[key].type.kind not in ("pointer", "function") and key != "threads":
                setattr(items[0], key, extreme(rng, fields[key].type))
    elif kind.kind != "pointer" and kind.cname != "char":
        items[0], items[1] = extreme(rng, kind), extreme(rng, kind)
    return items


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if not LEFT_OUT.fullmatch(name)])
def test_extreme_numbers_give_a_code(name, tmp_path):
    function, rng, objects = getattr(lib, name), random.Random(name), one_of_each_object(tmp_path)
    declared = [text.strip() for text in FUNCTIONS[name].split(",")]
    for _ in range(ROUNDS):
        arguments, last_array = [], None
        for text, kind in zip(declared, ffi.typeof(function).args, strict=True):
            if kind in objects:
                arguments.append(objects[kind])
            elif re.fullmatch(r"const char \*\w+", text):
                arguments.append(rng.choice(TEXTS))
            elif kind.kind == "pointer":
                last_array = ffi.typeof("uint8_t") if kind.item.kind == "void" else kind.item
                arguments.append(array_of(rng, last_array))
            elif text.endswith("stride"):
                arguments.append(ffi.sizeof(last_array))
            elif text.startswith("size_t"):
                arguments.append(rng.choice([0, 1, 1, 2, 256, 4096, 5832]))
            else:
                arguments.append(extreme(rng, kind))
        assert function(*arguments) != lib.VXR_ERROR_PANIC, ffi.string(lib.vxr_last_error())
    # What the calls have left behind must not break the next frame either.
    world, server = (objects[ffi.typeof(f"vxr_{kind} *")] for kind in ("world", "server"))
    assert lib.vxr_world_update(world, ffi.NULL) != lib.VXR_ERROR_PANIC
    assert lib.vxr_server_tick(server, ffi.NULL) != lib.VXR_ERROR_PANIC
