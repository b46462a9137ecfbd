"""The host's side of a bridge's shared memory: the link, and its slots, rings and triple buffer.

docs/bridge-protocol.md has the layout. Nothing here knows what the messages mean.

Python has no fences, so this relies on a little-endian processor that keeps stores in order, as
x86-64 does. On others, a host needs the fences that the page names.
"""

import enum
import fcntl
import mmap
import secrets
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

WORD = 4
WORD_MASK = 0xFFFF_FFFF
KIB = 1024
MIB = 1024 * KIB


class BridgeError(Exception):
    """The link cannot go on."""


class DamageError(BridgeError):
    """A checksum, a length or a cursor in the mapping is wrong."""


class Goodbye(enum.IntEnum):
    EXIT = 1
    DAMAGED = 2
    SILENT = 3
    UNKNOWN_VERSION = 4
    TAKEN_OVER = 5


class Memory:
    """A stretch of the mapping, which is touched only as aligned words. Offsets are in bytes."""

    def __init__(self, words: memoryview) -> None:
        self.words = words
        self.size = words.nbytes

    def part(self, offset: int, size: int) -> "Memory":
        return Memory(self.words[offset // WORD : (offset + size) // WORD])

    def load(self, offset: int) -> int:
        return self.words[offset // WORD]

    def store(self, offset: int, value: int) -> None:
        self.words[offset // WORD] = value & WORD_MASK

    def read(self, offset: int, size: int) -> bytes:
        return self.part(offset, size).words.tobytes()

    def write(self, offset: int, data: bytes) -> None:
        self.part(offset, len(data)).words[:] = memoryview(data).cast("I")


class Slot:
    """The latest message, under a seqlock."""

    SEQUENCE = 0
    LENGTH = 4
    CHECKSUM = 8
    MESSAGE = 16
    TRIES = 4

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.sequence = 0

    def write(self, message: bytes) -> None:
        self.memory.store(self.SEQUENCE, self.sequence + 1)
        self.memory.store(self.LENGTH, len(message))
        self.memory.store(self.CHECKSUM, zlib.crc32(message))
        self.memory.write(self.MESSAGE, message)
        self.sequence += 2
        self.memory.store(self.SEQUENCE, self.sequence)

    def read(self) -> bytes | None:
        """Returns the message if it is new, and is not being written."""
        for _ in range(self.TRIES):
            sequence = self.memory.load(self.SEQUENCE)
            if sequence % 2 == 1 or sequence == self.sequence:
                return None
            length = self.memory.load(self.LENGTH)
            checksum = self.memory.load(self.CHECKSUM)
            message = self.memory.read(self.MESSAGE, length)
            if self.memory.load(self.SEQUENCE) != sequence:
                continue
            if len(message) != length or zlib.crc32(message) != checksum:
                raise DamageError("a slot has a wrong length or checksum")
            self.sequence = sequence
            return message
        return None


class Ring:
    """A queue of records, of which this side is either the writer or the reader."""

    WRITTEN = 0
    READ = 64
    DATA = 128
    FIELDS = struct.Struct("<III")  # A part's kind, its length, and the bytes still to come.
    CHECKSUM = struct.Struct("<I")
    PART_HEADER = FIELDS.size + CHECKSUM.size
    LARGEST_RECORD = 96 * MIB

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.capacity = memory.size - self.DATA
        self.data = memory.part(self.DATA, self.capacity)
        self.cursor = 0
        self.unfinished = bytearray()

    def send(self, kind: int, message: bytes) -> bool:
        """Writes a record as one part. Returns False if there is no room for it yet."""
        fields = self.FIELDS.pack(kind, len(message), 0)
        part = fields + self.CHECKSUM.pack(zlib.crc32(fields + message)) + message
        waiting = self._between(self.memory.load(self.READ), self.cursor)
        if len(part) > self.capacity - waiting:
            return False
        start = self.cursor % self.capacity
        until_end = self.capacity - start
        self.data.write(start, part[:until_end])
        self.data.write(0, part[until_end:])
        self.cursor += len(part)
        self.memory.store(self.WRITTEN, self.cursor)
        return True

    def receive(self) -> Iterator[tuple[int, bytes]]:
        """Yields the kind and the message of each record whose last part has come."""
        written = self.memory.load(self.WRITTEN)
        while waiting := self._between(self.cursor, written):
            fields = self._take(self.FIELDS.size)
            kind, length, to_come = self.FIELDS.unpack(fields)
            (checksum,) = self.CHECKSUM.unpack(self._take(self.CHECKSUM.size))
            if length % WORD != 0 or self.PART_HEADER + length > waiting:
                raise DamageError("a part of a record has a wrong length")
            if len(self.unfinished) + length + to_come > self.LARGEST_RECORD:
                raise DamageError("a record is too long")
            payload = self._take(length)
            if zlib.crc32(fields + payload) != checksum:
                raise DamageError("a part of a record has a wrong checksum")
            self.memory.store(self.READ, self.cursor)
            self.unfinished += payload
            if to_come == 0:
                message = bytes(self.unfinished)
                self.unfinished.clear()
                yield kind, message

    def _between(self, read: int, written: int) -> int:
        waiting = (written - read) & WORD_MASK
        if waiting > self.capacity:
            raise DamageError("a ring has a wrong cursor")
        return waiting

    def _take(self, size: int) -> bytes:
        start = self.cursor % self.capacity
        until_end = min(size, self.capacity - start)
        self.cursor += size
        return self.data.read(start, until_end) + self.data.read(0, size - until_end)


class TripleBuffer:
    """Three slots, so that the guest never writes the one that the host is reading."""

    NEWEST = 0
    READING = 64
    SLOTS = 128
    COUNT = 3

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        size = (memory.size - self.SLOTS) // self.COUNT
        self.slots = [Slot(memory.part(self.SLOTS + n * size, size)) for n in range(self.COUNT)]

    def read(self) -> bytes | None:
        """Returns the newest message, unless it has been read before."""
        newest = self.memory.load(self.NEWEST)
        if newest == 0:
            return None
        if newest > self.COUNT:
            raise DamageError("the triple buffer names a slot that it does not have")
        self.memory.store(self.READING, newest)
        if self.memory.load(self.NEWEST) != newest:
            return None
        return self.slots[newest - 1].read()


class Link:
    """Takes the host's lock in a folder, and offers a new mapping there for a guest to claim."""

    MAGIC = b"voxrtbrg"
    VERSION = 1
    HOST_IDENTITY = 64
    HOST_HEARTBEAT = 72
    HOST_GOODBYE = 76
    GUEST_IDENTITY = 128
    GUEST_GOODBYE = 140
    DIRECTORY = 256
    ENTRY = struct.Struct("<IIII")  # A channel's id, its offset, its size and a 0.
    FIRST_CHANNEL = 4096
    ALIGNMENT = 64
    OVERLAY_OVERHEAD = 668

    def __init__(self, folder: Path, overlay_pixels: int) -> None:
        self.lock = (folder / "host.lock").open("wb")
        fcntl.lockf(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)

        overlay_slot = self.OVERLAY_OVERHEAD + WORD * overlay_pixels
        sizes = {
            1: 1 * KIB,
            2: 1 * KIB,
            3: 4 * KIB,
            4: 16 * KIB,
            5: 64 * KIB,
            6: Ring.DATA + 64 * KIB,
            7: Ring.DATA + 64 * KIB,
            8: Ring.DATA + 2 * MIB,
            9: Ring.DATA + 8 * MIB,
            10: TripleBuffer.SLOTS + TripleBuffer.COUNT * overlay_slot,
        }
        path = folder / f"link-{secrets.token_hex(8)}.map"
        channels = self._create(path, sizes)
        self.host_state = Slot(channels[1])
        self.guest_state = Slot(channels[2])
        self.water = Slot(channels[3])
        self.actors = Slot(channels[4])
        self.entities = Slot(channels[5])
        self.input = Ring(channels[6])
        self.events = Ring(channels[7])
        self.collision = Ring(channels[8])
        self.render = Ring(channels[9])
        self.overlay = TripleBuffer(channels[10])

        # A rename is atomic, so a guest never reads half a name.
        draft = folder / "link.new"
        draft.write_text(path.name)
        draft.rename(folder / "link")

    def _create(self, path: Path, sizes: dict[int, int]) -> dict[int, Memory]:
        """Makes the mapping, fills in its header, and returns its channels by their ids."""
        offsets = {}
        end = self.FIRST_CHANNEL
        for channel, size in sizes.items():
            offsets[channel] = end
            end += size
            end += -end % self.ALIGNMENT

        with path.open("x+b") as file:
            file.write(bytes(end))
            file.flush()
            self.memory = Memory(memoryview(mmap.mmap(file.fileno(), end)).cast("I"))

        entries = [self.ENTRY.pack(n, offsets[n], sizes[n], 0) for n in sizes]
        self.memory.write(0, self.MAGIC + struct.pack("<III", self.VERSION, end, len(sizes)))
        self.memory.write(self.DIRECTORY, b"".join(entries))
        self.memory.store(self.HOST_IDENTITY, 1 + secrets.randbelow(WORD_MASK))
        return {n: self.memory.part(offsets[n], sizes[n]) for n in sizes}

    def is_claimed(self) -> bool:
        return self.memory.load(self.GUEST_IDENTITY) != 0

    def guests_goodbye(self) -> int:
        return self.memory.load(self.GUEST_GOODBYE)

    def beat(self) -> None:
        self.memory.store(self.HOST_HEARTBEAT, self.memory.load(self.HOST_HEARTBEAT) + 1)

    def say_goodbye(self, reason: Goodbye) -> None:
        self.memory.store(self.HOST_GOODBYE, reason)
