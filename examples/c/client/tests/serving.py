"""The reference server, a world for it, and another player in it."""

import os
import threading
import time

from desktop import Program, until
from websockets.sync.client import connect

from voxrt import check, ffi, get, lib, make, sized

SPAWN = (0.5, 64, 0.5)


def write_floor(path):
    """A save of a floor of stone on bedrock, with nothing above or around it."""
    world = make("vxr_world", lib.vxr_world_new, sized("vxr_world_def", min_y=48, max_y=95))
    stone = get("vxr_block", lib.vxr_world_resolve_block, world, b"stone")
    check(lib.vxr_world_fill(world, (-48, 63, -48), (47, 63, 47), stone))
    bedrock = get("vxr_block", lib.vxr_world_resolve_block, world, b"bedrock")
    check(lib.vxr_world_fill(world, (-48, 62, -48), (47, 62, 47), bedrock))
    check(lib.vxr_world_set_spawn(world, SPAWN))
    storage = make("vxr_storage", lib.vxr_storage_open_file, bytes(path), True)
    check(lib.vxr_world_save(world, storage))
    ffi.release(world)
    ffi.release(storage)


class Server(Program):
    def __init__(self, folder, port, *options):
        program = os.environ["VOXRT_SERVER"]
        super().__init__(program, "--port", str(port), "--data", "data", *options, cwd=folder)

    def listening(self):
        self.address, self.port = self.expect(r"http://(127\.0\.0\.1:(\d+))").groups()
        return self


class Visitor:
    """A player on a thread of its own, which walks between the points of its `route`."""

    def __init__(self, server, name):
        self.heard = []
        self.to_say = []
        self.route = []
        self.points_reached = 0
        self.has_joined = False
        self._is_ending = False
        self._client = make("vxr_client", lib.vxr_client_new, ffi.NULL, name.encode())
        self._thread = threading.Thread(target=self._play, args=[server.address], daemon=True)
        self._thread.start()
        until(lambda: self.has_joined, "the visitor")

    def walk(self, *route):
        """Waits until it has been to each (x, z). It then goes round and round them."""
        self.route = route
        self.wait_for_points(len(route))

    def wait_for_points(self, count):
        goal = self.points_reached + count
        until(lambda: self.points_reached >= goal, "the visitor's arrival")

    def kill(self):
        self._is_ending = True
        self._thread.join()

    def _play(self, address):
        with connect(f"ws://{address}/ws", proxy=None, max_size=None, max_queue=None) as socket:
            check(lib.vxr_client_connect(self._client))
            while not self._is_ending:
                while self.to_say:
                    check(lib.vxr_client_chat(self._client, self.to_say.pop(0).encode()))
                check(lib.vxr_client_frame(self._client, 0.05, self._input(), ffi.NULL))
                self._exchange(socket)
                self._take_events()
                time.sleep(0.05)

    def _input(self):
        if not self.route:
            return sized("vxr_input")
        body = sized("vxr_body")
        check(lib.vxr_client_body(self._client, body))
        x, z = self.route[self.points_reached % len(self.route)]
        way = (x - body.position.x, 0, z - body.position.z)
        if abs(way[0]) + abs(way[2]) < 0.4:
            self.points_reached += 1
            return sized("vxr_input")
        look = get("vxr_look", lib.vxr_look_from_direction, way)
        return sized("vxr_input", forward=1, yaw=look.yaw, has_yaw=True)

    def _exchange(self, socket):
        message = ffi.new("vxr_message *")
        while get("size_t", lib.vxr_client_take_messages, self._client, message, 1):
            socket.send(bytes(ffi.buffer(message.data, message.size)))
        try:
            while True:
                received = socket.recv(timeout=0)
                check(lib.vxr_client_receive(self._client, received, len(received)))
        except TimeoutError:
            pass

    def _take_events(self):
        event = sized("vxr_client_event")
        take = lib.vxr_client_take_events
        while get("size_t", take, self._client, event, 1, event.struct_size):
            self.has_joined |= event.kind == lib.VXR_CLIENT_JOINED
            if event.kind == lib.VXR_CLIENT_CHAT:
                speaker = getattr(event, "from")
                name = ffi.string(speaker).decode() if speaker else None
                self.heard.append((name, ffi.string(event.text).decode()))
