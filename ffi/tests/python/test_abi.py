"""Holds the header to abi.txt, which lists what programs may already have been built against.

Run this file with examples/python on PYTHONPATH to record additions. Any other change also needs
an upgrade step in CHANGELOG.md, and a new number in ffi/packaging/abi-version.txt.
"""

import os
import re
import sys
from pathlib import Path

import pytest

from voxrt import check, ffi, lib, make, sized

HERE = Path(__file__).parent
MOVING = re.compile(r"VXR_VERSION_|VXR_(TERRAIN|PROTOCOL)_VERSION")


def structs():
    kinds = (ffi.typeof(f"struct {name}") for name in ffi.list_types()[1])
    return {kind.cname.removeprefix("struct "): kind for kind in kinds if kind.fields}


def spelling(kind):
    return ffi.getctype(kind).replace("struct ", "")


def today():
    """Each constant's value, each function's type, and the offset and type of each field."""
    facts = {}
    for name in dir(lib):
        value = getattr(lib, name)
        if not MOVING.match(name):
            facts[name] = str(value) if isinstance(value, int) else spelling(ffi.typeof(value))
    for name, kind in structs().items():
        fields = [(key, field) for key, field in kind.fields if key != "reserved"]
        facts[name] = "; ".join(f"{at.offset} {spelling(at.type)} {key}" for key, at in fields)
    return facts


@pytest.mark.skipif(sys.maxsize < 2**32, reason="the offsets are those of 64 bits")
def test_all_that_was_recorded_still_holds_and_all_that_is_new_is_recorded():
    lines = (HERE / "abi.txt").read_text().splitlines()
    recorded, facts = dict(line.split(": ") for line in lines), today()
    for name, old in recorded.items():
        if "struct_size" in old:
            assert set(old.split("; ")) <= set(facts[name].split("; ")), f"{name} may only grow"
        else:
            assert facts[name] == old, f"{name} may never change"
    assert facts == recorded, __doc__


def test_struct_size_comes_first_wherever_there_is_one():
    for kind in structs().values():
        assert "struct_size" not in [name for name, _ in kind.fields[1:]]


def test_a4_every_name_is_prefixed_and_the_c_tests_call_every_function():
    assert all(name.lower().startswith("vxr_") for name in [*dir(lib), *ffi.list_types()[0]])
    assert ffi.list_types()[2] == []
    tests = "".join(path.read_text() for path in (HERE / "../c").glob("*.c"))
    swept = set(re.findall(r"SWEEP(?:_THEN)?\(\s*(vxr_\w+)", tests))
    for name in (name for name in dir(lib) if name.startswith("vxr_")):
        can_fail = ffi.typeof(getattr(lib, name)).result is ffi.typeof("vxr_result")
        assert name in swept if can_fail else f"{name}(" in tests, name


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="it counts threads as Linux does")
def test_no_thread_starts_unless_asked_for():
    def threads_after_work(choices):
        world = make("vxr_world", lib.vxr_world_new, choices)
        check(lib.vxr_world_fill(world, (0, 0, 0), (200, 40, 200), 1))
        check(lib.vxr_world_update(world, ffi.NULL))
        return len(os.listdir("/proc/self/task"))

    before = len(os.listdir("/proc/self/task"))
    assert threads_after_work(ffi.NULL) == before
    assert threads_after_work(sized("vxr_world_def", threads=3)) > before


if __name__ == "__main__":
    (HERE / "abi.txt").write_text("".join(f"{name}: {fact}\n" for name, fact in today().items()))
