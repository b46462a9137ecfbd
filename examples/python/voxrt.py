"""libvoxrt for Python. cffi reads every declaration from the header, so none is written here.

The library is looked for in the prefix that VOXRT_PREFIX names, or else in target/dist/c.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any

import cffi
import numpy as np
from numpy.typing import DTypeLike, NDArray

PREFIX = Path(os.environ.get("VOXRT_PREFIX") or Path(__file__).parents[2] / "target/dist/c")
LIBRARIES = {"win32": "bin/voxrt.dll", "darwin": "lib/libvoxrt.dylib"}


def _declarations() -> str:
    header = (PREFIX / "include/voxrt.h").read_text(encoding="utf-8")
    header = re.sub(r"(?s)#ifdef __cplusplus.*?#endif", "", header)
    return re.sub(r"(?m)^#(?!define \w+ ).*", "", header)


ffi: Any = cffi.FFI()
ffi.cdef(_declarations())
lib: Any = ffi.dlopen(str(PREFIX / LIBRARIES.get(sys.platform, "lib/libvoxrt.so")))


class VoxrtError(Exception):
    """A call has failed. The message names the cause, and `code` is its result."""

    def __init__(self, code: int) -> None:
        super().__init__(ffi.string(lib.vxr_last_error()).decode())
        self.code = code


def check(result: int) -> None:
    if result != lib.VXR_OK:
        raise VoxrtError(result)


def get(kind: str, function: Any, *arguments: Any) -> Any:
    """Calls a function whose last argument receives a number or a pointer."""
    out = ffi.new(f"{kind} *")
    check(function(*arguments, out))
    return out[0]


def own(kind: str, pointer: Any) -> Any:
    """Has an owner freed when it is collected."""
    return ffi.gc(pointer, getattr(lib, f"{kind}_free"))


def make(kind: str, function: Any, *arguments: Any) -> Any:
    """Calls a function whose last argument hands out an owner."""
    return own(kind, get(f"{kind} *", function, *arguments))


def sized(kind: str, **fields: Any) -> Any:
    """A struct with its struct_size, and with its defaults if it has any."""
    record = ffi.new(f"{kind} *", {"struct_size": ffi.sizeof(kind)})
    if hasattr(lib, f"{kind}_init"):
        check(getattr(lib, f"{kind}_init")(record, ffi.sizeof(kind)))
    for name, value in fields.items():
        setattr(record, name, value)
    return record


def view(owner: Any, pointer: Any, dtype: DTypeLike, rows: int, columns: int) -> NDArray[Any]:
    """A read-only NumPy view of an owner's memory, which keeps the owner alive."""
    start = ffi.gc(ffi.cast("char *", pointer), lambda _: owner)
    size = rows * columns * np.dtype(dtype).itemsize
    memory = memoryview(ffi.buffer(start, size)).toreadonly() if size else b""
    return np.frombuffer(memory, dtype).reshape(rows, columns)
