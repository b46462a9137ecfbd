"""Holds the header to its own rules."""

import os
import re
from pathlib import Path

import pytest

from voxrt import check, ffi, lib, make, sized

HERE = Path(__file__).parent


def structs():
    kinds = (ffi.typeof(f"struct {name}") for name in ffi.list_types()[1])
    return {kind.cname.removeprefix("struct "): kind for kind in kinds if kind.fields}


def test_struct_size_comes_first_wherever_there_is_one():
    for kind in structs().values():
        assert "struct_size" not in [name for name, _ in kind.fields[1:]]


def test_every_name_is_prefixed_and_the_c_tests_call_every_function():
    assert all(name.lower().startswith("vxr_") for name in [*dir(lib), *ffi.list_types()[0]])
    assert ffi.list_types()[2] == []
    tests = "".join(path.read_text() for path in (HERE / "../c").glob("*.c"))
    swept = set(re.findall(r"SWEEP(?:_THEN)?\(\s*(vxr_\w+)", tests))
    for name in (name for name in dir(lib) if name.startswith("vxr_")):
        can_fail = ffi.typeof(getattr(lib, name)).result is ffi.typeof("vxr_result")
        assert name in swept if can_fail else f"{name}(" in tests, name


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="it counts threads as Linux does")
def test_no_thread_starts_unless_asked_for(tmp_path):
    def threads_after_work(choices):
        world = make("vxr_world", lib.vxr_world_new, choices)
        check(lib.vxr_world_fill(world, (0, 0, 0), (200, 40, 200), 1))
        check(lib.vxr_world_update(world, ffi.NULL))
        return len(os.listdir("/proc/self/task"))

    before = len(os.listdir("/proc/self/task"))
    guest = make("vxr_guest", lib.vxr_guest_open, ffi.NULL, bytes(tmp_path / "bridge"))
    check(lib.vxr_guest_step(guest, ffi.NULL))
    assert threads_after_work(ffi.NULL) == before
    assert threads_after_work(sized("vxr_world_def", threads=3)) > before
