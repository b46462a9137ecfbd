"""What a host process may do to the library: starve it of memory, fork it, give it a small stack."""

import multiprocessing
import os
import sys
import threading
from pathlib import Path

import pytest

from voxrt import VoxrtError, check, ffi, get, lib, make, sized

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and limits memory")

MIB = 1 << 20


def in_child(work):
    """Runs a function in a forked process, which must neither hang, nor fail, nor be killed."""
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def a_world(**choices):
    world = make("vxr_world", lib.vxr_world_new, sized("vxr_world_def", **choices))
    check(lib.vxr_world_fill(world, (0, 0, 0), (200, 40, 200), 1))
    return world


def leave_memory(spare):
    import resource

    used = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    resource.setrlimit(resource.RLIMIT_AS, (used + spare, used + spare))


def test_a_size_that_memory_cannot_hold_is_an_error_and_the_world_goes_on():
    def starve():
        world = a_world()
        edits, ids = ffi.new("vxr_edit[]", 8 * MIB), ffi.new("uint64_t[]", 16 * MIB)
        scattered = ffi.new("vxr_edit[]", [((16 * at, 99, 0), 1) for at in range(200_000)])
        clip = ffi.new("vxr_clip **")
        leave_memory(48 * MIB)
        for result in [
            lib.vxr_world_set_blocks(world, edits, len(edits)),
            lib.vxr_world_set_blocks(world, scattered, len(scattered)),
            lib.vxr_world_step_all(world, ids, len(ids), ffi.NULL, 0, 0, ffi.NULL, 0, 0),
            lib.vxr_world_fill(world, (0, 0, 0), (2040, 2040, 2040), 1),
            lib.vxr_world_fill(world, (0, 99, 0), (20_000, 99, 20_000), 1),
        ]:
            assert result == lib.VXR_ERROR_MEMORY_LIMIT
        copied = lib.vxr_world_copy(world, (0, 0, 0), (2040, 2040, 2040), clip)
        assert copied in (lib.VXR_OK, lib.VXR_ERROR_MEMORY_LIMIT, lib.VXR_ERROR_TOO_LARGE)
        check(lib.vxr_world_update(world, ffi.NULL))
        assert get("vxr_block", lib.vxr_world_get_block, world, (0, 99, 0)) == 0

    in_child(starve)


def test_making_worlds_until_memory_ends_is_an_error():
    def starve():
        leave_memory(64 * MIB)
        worlds = []
        with pytest.raises(VoxrtError, match="memory"):
            while True:
                worlds.append(make("vxr_world", lib.vxr_world_new, ffi.NULL))

    in_child(starve)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_world_with_threads_updates_after_a_fork():
    world = a_world(threads=2)
    check(lib.vxr_world_update(world, ffi.NULL))

    def go_on():
        check(lib.vxr_world_fill(world, (0, 50, 0), (200, 60, 200), 1))
        check(lib.vxr_world_update(world, ffi.NULL))
        assert get("vxr_light", lib.vxr_world_get_light, world, (100, 45, 100)).sky == 0

    in_child(go_on)


def test_a_thread_with_a_stack_of_128_kib_can_do_all_the_work():
    def work():
        choices = sized("vxr_world_def", coloured_light=True)
        world = make("vxr_world", lib.vxr_world_open, choices, sized("vxr_source_def", seed=7))
        get("uint64_t", lib.vxr_world_add_viewer, world, (0, 80, 0), 2, 0)
        check(lib.vxr_world_update(world, ffi.NULL))
        for name in [b"torch", b"oak_stairs", b"water", b"air"]:
            block = get("vxr_block", lib.vxr_world_resolve_block, world, name)
            check(lib.vxr_world_set_block(world, (0, 70, 0), block, ffi.NULL))
            check(lib.vxr_world_update(world, ffi.NULL))
        make("vxr_bytes", lib.vxr_world_export_glb, world, ffi.NULL)
        check(lib.vxr_world_flush(world))
        finished.append(True)

    def on_small_stack():
        threading.stack_size(128 << 10)
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
        assert finished

    finished = []
    in_child(on_small_stack)
