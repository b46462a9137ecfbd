"""The messages that the fake host writes and reads, as docs/bridge-protocol.md lays them out."""

import enum
import struct
from dataclasses import dataclass
from typing import Any

from channels import WORD, WORD_MASK

Point = tuple[float, float, float]
Cell = tuple[int, int, int]
Triangle = tuple[Point, Point, Point]

ZERO: Point = (0.0, 0.0, 0.0)
PIXEL = 4  # Bytes: red, green, blue and alpha.

MODE_PLAYING = 1
CONTROL_JUMP = 1
COLLISION_REGION = 3
EVENT_REPORT = 7

EVENT_NAMES = {
    1: "hit",
    2: "use",
    3: "edit",
    4: "landing",
    5: "items",
    6: "sound",
    7: "report",
    8: "custom",
}
RENDER_NAMES = {
    1: "clear",
    2: "mesh",
    3: "solids",
    4: "lamps",
    5: "texture",
    6: "pixels",
    7: "free texture",
    8: "avatar",
    9: "figures",
}


class Reader:
    """Takes a message's fields in turn. Those past its end are zero."""

    def __init__(self, message: bytes) -> None:
        self.message = message
        self.offset = 0

    def fields(self, layout: str) -> tuple[Any, ...]:
        size = struct.calcsize("<" + layout)
        data = self.message[self.offset : self.offset + size]
        self.offset += size
        return struct.unpack("<" + layout, data.ljust(size, b"\0"))

    def u32(self) -> int:
        return int(self.fields("I")[0])

    def data(self) -> bytes:
        """Takes a field of the type `bytes`."""
        length = self.u32()
        data = self.message[self.offset : self.offset + length]
        self.offset += length + -length % WORD
        return data

    def text(self) -> str:
        return self.data().decode(errors="replace")


@dataclass
class HostState:
    viewport: tuple[int, int]
    epoch: int
    frame: int = 0
    mode: int = MODE_PLAYING
    time: int = 0
    world: int = 1
    teleport: int = 0
    teleport_position: Point = ZERO
    yaw: float = 0.0
    pitch: float = 0.0
    forward: float = 0.0
    strafe: float = 0.0
    held: int = 0
    field_of_view: float = 70.0
    hour: float = 12.0
    health: float = 1.0

    def encode(self, input_cursor: int) -> bytes:
        fields = [
            struct.pack("<I", self.frame),
            struct.pack("<I", self.mode),
            struct.pack("<Q", self.time),
            struct.pack("<Q", self.world),
            struct.pack("<I", self.epoch),
            struct.pack("<I", input_cursor & WORD_MASK),
            struct.pack("<I", self.teleport),
            struct.pack("<I", self.epoch),  # The teleport's epoch.
            struct.pack("<3d", *self.teleport_position),
            struct.pack("<3d", *ZERO),  # The teleport's velocity.
            struct.pack("<3d", *ZERO),  # The position in a cutscene.
            struct.pack("<f", self.yaw),
            struct.pack("<f", self.pitch),
            struct.pack("<f", self.forward),
            struct.pack("<f", self.strafe),
            struct.pack("<I", self.held),
            struct.pack("<2I", *self.viewport),
            struct.pack("<f", self.field_of_view),
            struct.pack("<f", self.hour),
            struct.pack("<f", self.health),
        ]
        return b"".join(fields)


class Flags(enum.IntFlag):
    PLAYER = 1
    WAITING = 2
    ON_GROUND = 4
    IN_WATER = 8
    FLYING = 16
    SPRINTING = 32


@dataclass
class GuestState:
    """The start of the guest's state. A host that draws also needs the camera, which follows."""

    frame: int = 0
    teleport: int = 0
    tick: int = 0
    flags: Flags = Flags(0)
    feet: Point = ZERO

    @staticmethod
    def decode(message: bytes) -> "GuestState":
        reader = Reader(message)
        state = GuestState()
        state.frame = reader.u32()
        state.teleport = reader.u32()
        state.tick = reader.u32()
        state.flags = Flags(reader.u32())
        for _ in range(3):  # The last three ticks, of which the latest is kept.
            reader.fields("Q")  # Its time.
            state.feet = reader.fields("3d")
            reader.fields("3d3ff")  # The eye, the bob and the roll.
        return state


def encode_region(epoch: int, least: Cell, greatest: Cell, triangles: list[Triangle]) -> bytes:
    message = struct.pack("<I3i3i", epoch, *least, *greatest)
    message += struct.pack("<I", len(triangles))
    for a, b, c in triangles:
        message += struct.pack("<9dI", *a, *b, *c, 0)  # The corners, and no flags.
    return message + struct.pack("<I", 0)  # No masks.


@dataclass
class Overlay:
    """The guest's hand and HUD, as rows of RGBA from the top, already multiplied by alpha."""

    width: int
    height: int
    pixels: bytearray

    @staticmethod
    def decode(message: bytes) -> "Overlay":
        reader = Reader(message)
        width, height = reader.fields("2I")
        pixels = bytearray(width * height * PIXEL)
        for _ in range(reader.u32()):
            left, top = reader.fields("2I")
            columns, rows = reader.fields("2I")
            patch = reader.data()
            stride = columns * PIXEL
            for row in range(rows):
                start = ((top + row) * width + left) * PIXEL
                pixels[start : start + stride] = patch[row * stride : (row + 1) * stride]
        return Overlay(width, height, pixels)
