"""NumPy views of the library's memory."""

import gc

import numpy as np

from voxrt import check, ffi, lib, make, sized, view
from walk import meshes


def test_a_view_keeps_its_mesh_alive_and_cannot_be_written():
    world = make("vxr_world", lib.vxr_world_new, ffi.NULL)
    check(lib.vxr_world_set_block(world, (1, 2, 3), 1, ffi.NULL))
    [mesh] = meshes(world)
    layer, freed = sized("vxr_triangles"), []
    check(lib.vxr_mesh_triangles(mesh, lib.VXR_LAYER_OPAQUE, layer))
    mesh = ffi.gc(mesh, freed.append)
    positions = view(mesh, layer.positions, np.float32, layer.vertex_count, 3)
    del world, mesh
    gc.collect()
    assert not freed and not positions.flags.writeable
    assert positions.min(axis=0).round().tolist() == [1, 2, 3]
    del positions
    gc.collect()
    assert freed
