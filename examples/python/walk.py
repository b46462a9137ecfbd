"""Loads a world, lights it, meshes it and walks in it.

The world is generated, unless the path of a Java world is given.
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voxrt import VoxrtError, check, ffi, get, lib, make, own, sized, view


def generate(world: Any) -> None:
    blocks = make("vxr_blocks", lib.vxr_world_blocks, world)
    terrain = make("vxr_terrain", lib.vxr_terrain_new, blocks, 7, 1)
    sections = [(x, y, z) for x in range(-4, 4) for z in range(-4, 4) for y in range(-4, 20)]
    check(lib.vxr_world_load_terrain(world, terrain, sections, len(sections)))


def meshes(world: Any) -> Iterator[Any]:
    """Updates the world, and gives each mesh that has changed."""
    taken, status = ffi.new("vxr_mesh *[1]"), None
    while status != lib.VXR_UPDATE_DONE:
        status = get("uint32_t", lib.vxr_world_update, world)
        while get("size_t", lib.vxr_world_take_meshes, world, taken, 1):
            yield own("vxr_mesh", taken[0])


def opaque_triangles(mesh: Any) -> NDArray[np.float32]:
    """The three corners of each triangle, from views of the mesh's own arrays."""
    layer = sized("vxr_triangles")
    check(lib.vxr_mesh_triangles(mesh, lib.VXR_LAYER_OPAQUE, layer))
    positions = view(mesh, layer.positions, np.float32, layer.vertex_count, 3)
    indices = view(mesh, layer.indices, np.uint32, layer.index_count // 3, 3)
    return np.take(positions, indices, axis=0)


def walk(world: Any) -> None:
    body = sized("vxr_body", position=(8.5, 120, 8.5))
    player = get("uint64_t", lib.vxr_world_add_body, world, body)
    controls = sized("vxr_input", forward=1, sprint=True, jump=True, yaw=20, has_yaw=True)
    for _ in range(200):
        check(lib.vxr_world_step(world, player, controls, ffi.NULL))
    check(lib.vxr_world_get_body(world, player, body))
    print(f"position {body.position.x:.9f} {body.position.y:.9f} {body.position.z:.9f}")


def main() -> None:
    world = make("vxr_world", lib.vxr_world_new, sized("vxr_world_def", threads=0))
    if len(sys.argv) > 1:
        check(lib.vxr_world_import(world, ffi.NULL, sys.argv[1].encode(), ffi.NULL, 0, ffi.NULL))
    else:
        generate(world)
    digests = triangles = 0
    for mesh in meshes(world):
        digests += get("uint64_t", lib.vxr_mesh_digest, mesh)
        triangles += len(opaque_triangles(mesh))
    print(f"mesh_hash {digests % 2**64:016x}\nopaque_triangles {triangles}")
    walk(world)


if __name__ == "__main__":
    try:
        main()
    except VoxrtError as error:
        sys.exit(str(error))
