"""A host for voxrt's bridge that has no game: its level is a floor and a flight of stairs.

    python examples/bridge/fake_host.py [--guest PROGRAM] [--overlay FILE.png]

It starts a guest, walks the player up the stairs, and saves the guest's overlay as a picture. It
follows docs/bridge-protocol.md, with only Python's standard library, on Linux. channels.py has
the shared memory, and messages.py what goes through it.

A game never waits for its guest. This host waits for the answer to each frame, and its clock
counts frames, so that a busy machine makes it slower but does not change the walk.
"""

import argparse
import itertools
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from channels import BridgeError, DamageError, Goodbye, Link
from messages import (
    COLLISION_REGION,
    CONTROL_JUMP,
    EVENT_NAMES,
    EVENT_REPORT,
    PIXEL,
    RENDER_NAMES,
    Flags,
    GuestState,
    HostState,
    Overlay,
    Point,
    Reader,
    Triangle,
    encode_region,
)

WIDTH = 640
HEIGHT = 360
EPOCH = 1

# The host's own time.
MICROSECONDS = 1_000_000
FRAMES_A_SECOND = 40
FRAMES_A_LINE = 10
WALK_SECONDS = 4
REST_SECONDS = 1

# Real time, in seconds.
PATIENCE = 60.0
POLL = 0.001

# The level, in blocks. The stairs rise along +Z, and each step is too high to take without a jump.
REGION = 16
LEVEL_X = range(-16, 16, REGION)
LEVEL_Y = range(-16, 32, REGION)
LEVEL_Z = range(-16, 48, REGION)
FLOOR = 0.0
START: Point = (0.5, FLOOR, 0.5)
STAIRS_Z = 3.0
STEPS = 4
STEP_RISE = 0.75
STEP_RUN = 2.0

OPAQUE = 255

# A signal only sets this, so the host stops at a point where it can take the guest with it.
interrupted = threading.Event()


def level() -> list[Triangle]:
    """Draws the level's outline as seen from the side, and stretches it from wall to wall."""
    outline = [(FLOOR, float(LEVEL_Z.start))]
    for step in range(STEPS):
        z = STAIRS_Z + step * STEP_RUN
        outline.append((FLOOR + step * STEP_RISE, z))
        outline.append((FLOOR + (step + 1) * STEP_RISE, z))
    outline.append((FLOOR + STEPS * STEP_RISE, LEVEL_Z.stop))

    triangles: list[Triangle] = []
    for near, far in itertools.pairwise(outline):
        a = (LEVEL_X.start, *near)
        b = (LEVEL_X.start, *far)
        c = (LEVEL_X.stop, *far)
        d = (LEVEL_X.stop, *near)
        triangles.append((a, b, c))
        triangles.append((a, c, d))
    return triangles


def regions() -> Iterator[bytes]:
    """Yields the level in cubes, those of air too, since a body waits for cells that are unknown.

    The guest cuts off what leaves a region, so a level this small can go whole into each.
    """
    triangles = level()
    for x, y, z in itertools.product(LEVEL_X, LEVEL_Y, LEVEL_Z):
        greatest = (x + REGION - 1, y + REGION - 1, z + REGION - 1)
        yield encode_region(EPOCH, (x, y, z), greatest, triangles)


class Host:
    """Runs frames over a link, and keeps what the guest has answered."""

    def __init__(self, link: Link, guest: subprocess.Popen[bytes]) -> None:
        self.link = link
        self.guest = guest
        self.state = HostState(viewport=(WIDTH, HEIGHT), epoch=EPOCH)
        self.player = GuestState()
        self.overlay: bytes | None = None
        self.events: Counter[str] = Counter()
        self.render: Counter[str] = Counter()

    def wait(self, what: str, is_done: Callable[[], bool]) -> None:
        """Keeps the heartbeat going until something is done, or the guest has gone."""
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            if interrupted.is_set():
                raise BridgeError("interrupted")
            if goodbye := self.link.guests_goodbye():
                raise BridgeError(f"the guest said goodbye {goodbye} before {what}")
            if (status := self.guest.poll()) is not None:
                raise BridgeError(f"the guest exited with status {status} before {what}")
            if time.monotonic() > deadline:
                raise BridgeError(f"waited {PATIENCE:.0f} seconds in vain for {what}")
            self.link.beat()
            time.sleep(POLL)

    def frame(self) -> None:
        """Sends the host's state, waits for the answer, and takes all else that has come."""
        self.state.frame += 1
        self.state.time += MICROSECONDS // FRAMES_A_SECOND
        self.link.beat()
        self.link.host_state.write(self.state.encode(self.link.input.cursor))
        self.wait(f"its answer to frame {self.state.frame}", self.is_answered)
        self.drain()

    def is_answered(self) -> bool:
        if message := self.link.guest_state.read():
            self.player = GuestState.decode(message)
        return self.player.frame == self.state.frame

    def drain(self) -> None:
        """Empties the rings. A game would play the sounds and upload the meshes: this counts."""
        for kind, message in self.link.events.receive():
            self.events[EVENT_NAMES.get(kind, "unknown")] += 1
            if kind == EVENT_REPORT:
                print(f"the guest reports: {Reader(message).text()}")
        for kind, _ in self.link.render.receive():
            self.render[RENDER_NAMES.get(kind, "unknown")] += 1
        self.overlay = self.link.overlay.read() or self.overlay

    def run_until(self, what: str, is_done: Callable[[], bool]) -> None:
        """Runs frames for as long as something takes."""

        def is_done_after_a_frame() -> bool:
            self.frame()
            return is_done()

        self.wait(what, is_done_after_a_frame)

    def run_for(self, seconds: int) -> None:
        """Runs frames for so much of the host's time, and prints the player now and then."""
        for frame in range(1, seconds * FRAMES_A_SECOND + 1):
            self.frame()
            if frame % FRAMES_A_LINE == 0:
                x, y, z = self.player.feet
                flags = " ".join(str(flag.name).lower() for flag in self.player.flags)
                print(f"tick {self.player.tick:3}  feet {x:5.2f} {y:5.2f} {z:5.2f}  {flags}")

    def send_region(self, region: bytes) -> None:
        while not self.link.collision.send(COLLISION_REGION, region):
            self.frame()

    def teleport(self, position: Point) -> None:
        self.state.teleport += 1
        self.state.teleport_position = position
        self.run_until("the teleport", self.has_arrived)

    def has_arrived(self) -> bool:
        return (
            Flags.PLAYER in self.player.flags
            and Flags.WAITING not in self.player.flags
            and self.player.teleport == self.state.teleport
        )


def play(host: Host) -> Overlay:
    """Walks the player up the stairs, and returns the overlay as it is at the top."""
    host.wait("the link", host.link.is_claimed)
    print("linked")

    for region in regions():
        host.send_region(region)
    host.teleport(START)
    print("teleported")

    host.state.forward = 1.0
    host.state.held = 1 << CONTROL_JUMP
    host.run_for(WALK_SECONDS)

    host.state.forward = 0.0
    host.state.held = 0
    host.run_for(REST_SECONDS)

    host.run_until("an overlay", lambda: host.overlay is not None)
    assert host.overlay is not None
    print(f"events: {dict(host.events)}")
    print(f"render: {dict(host.render)}")
    return Overlay.decode(host.overlay)


@contextmanager
def running_guest(program: str, bridge: Path, saves: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Starts a guest, and kills it in the end if it is still running."""
    command = [program, "guest", "--bridge", str(bridge), "--saves", str(saves)]
    try:
        guest = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        problem = f"cannot start the guest {program}: {error.strerror}"
        raise BridgeError(f"{problem}. Give the path of voxrt with --guest.") from error
    try:
        yield guest
    finally:
        guest.kill()
        guest.wait()


def part_from(guest: subprocess.Popen[bytes], link: Link) -> None:
    """Says goodbye, upon which the guest saves and quits."""
    link.say_goodbye(Goodbye.EXIT)
    try:
        status = guest.wait(PATIENCE)
    except subprocess.TimeoutExpired as error:
        raise BridgeError("the guest did not exit after the goodbye") from error
    if status != 0:
        raise BridgeError(f"the guest exited with status {status} after the goodbye")
    print("the guest has exited")


def straight_alpha(premultiplied: bytearray) -> bytearray:
    """Divides the colours by their alpha, as PNG wants them."""
    pixels = premultiplied.copy()
    for start in range(0, len(pixels), PIXEL):
        *colour, alpha = pixels[start : start + PIXEL]
        if 0 < alpha < OPAQUE:
            colour = [min(OPAQUE, round(value * OPAQUE / alpha)) for value in colour]
            pixels[start : start + PIXEL] = [*colour, alpha]
    return pixels


def png(overlay: Overlay) -> bytes:
    signature = b"\x89PNG\r\n\x1a\n"
    eight_bit_rgba = bytes([8, 6, 0, 0, 0])
    no_filter = b"\0"

    def chunk(name: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(name + data)
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", checksum)

    pixels = straight_alpha(overlay.pixels)
    stride = overlay.width * PIXEL
    rows = [no_filter + pixels[y * stride : (y + 1) * stride] for y in range(overlay.height)]
    chunks = [
        chunk(b"IHDR", struct.pack(">II", overlay.width, overlay.height) + eight_bit_rgba),
        chunk(b"IDAT", zlib.compress(b"".join(rows))),
        chunk(b"IEND", b""),
    ]
    return signature + b"".join(chunks)


def run(program: str, picture: Path) -> None:
    with (
        # Only its owner can open a temporary folder.
        tempfile.TemporaryDirectory(prefix="voxrt-bridge-") as bridge,
        tempfile.TemporaryDirectory(prefix="voxrt-saves-") as saves,
    ):
        link = Link(Path(bridge), overlay_pixels=WIDTH * HEIGHT)
        with running_guest(program, Path(bridge), Path(saves)) as guest:
            try:
                overlay = play(Host(link, guest))
            except DamageError:
                link.say_goodbye(Goodbye.DAMAGED)
                raise
            part_from(guest, link)
    picture.write_bytes(png(overlay))
    print(f"saved {picture}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Walks a guest's player up a flight of stairs.")
    parser.add_argument(
        "--guest",
        default="voxrt",
        metavar="PROGRAM",
        help="the program to start as the guest (default: %(default)s)",
    )
    parser.add_argument(
        "--overlay",
        default="overlay.png",
        type=Path,
        metavar="FILE.png",
        help="where to save the overlay (default: %(default)s)",
    )
    arguments = parser.parse_args()

    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: interrupted.set())
    try:
        run(arguments.guest, arguments.overlay)
    except (BridgeError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
