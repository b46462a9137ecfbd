"""A screen of Xvfb, and the client on it, played with real keys and a real pointer."""

import os
import re
import struct
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

CLIENT = os.environ["VOXRT_CLIENT"]
SIZE = (800, 640)
# With no GPU, frames must be cheap.
CHEAP = {"distance": 3, "msaa": 0, "bobbing": "false"}
STATISTICS = "position|look|camera|target|holding|sections|frames a second"


def until(condition, what="it"):
    """Waits for a condition to give something, however busy the machine is."""
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.03)
    return result


class Program:
    """A process, and the lines that it prints."""

    def __init__(self, *command, **options):
        self.lines = []
        self._read = 0
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
        )
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    def _listen(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip("\n"))

    def expect(self, pattern):
        """Waits for a line that matches, and that no earlier call has passed."""

        def match():
            is_running = self._reader.is_alive()
            while self._read < len(self.lines):
                self._read += 1
                if found := re.search(pattern, self.lines[self._read - 1]):
                    return found
            assert is_running, f"it has ended without printing {pattern!r}: {self.lines}"

        return until(match, f"{pattern!r}")

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Screen(Program):
    def __init__(self, size=SIZE):
        geometry = f"{size[0]}x{size[1]}x24"
        super().__init__("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", geometry)
        self.size = size
        self.name = ":" + self.expect(r"^\d+$")[0]

    def kill(self):
        # Only so does it remove its socket.
        self.stop()

    def run(self, *command, text=None):
        environment = {**os.environ, "DISPLAY": self.name, "LC_ALL": "C.UTF-8"}
        words = [str(word) for word in command]
        return subprocess.check_output(words, env=environment, input=text, text=True, timeout=90)


def environment_in(home):
    others = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return {**others, "HOME": str(home), "ALSOFT_DRIVERS": "null"}


def settings_file(home):
    return Path(home) / ".config/voxrt/client.toml"


def write_settings(home, **settings):
    file = settings_file(home)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{key} = {value}\n" for key, value in (CHEAP | settings).items()))


class Client(Program):
    def __init__(self, screen, home, probe, *arguments, **variables):
        self.screen = screen
        self._probed = Path(tempfile.mkdtemp(dir=home))
        probing = {"LD_PRELOAD": str(probe), "PROBE_FOLDER": str(self._probed)}
        environment = {**environment_in(home), "DISPLAY": screen.name, **probing, **variables}
        super().__init__(CLIENT, *map(str, arguments), env=environment, cwd=home)

    def placed(self):
        """Waits for its window, and has that fill the screen."""
        self.expect("Opening the world|Connecting to|Entering|Not connected")
        window = self.do("search", "--sync", "--name", "^voxrt$").strip()
        self.do("windowmove", window, 0, 0, "windowsize", "--sync", window, *self.screen.size)
        return self

    def play(self):
        """Waits for the world, and closes the menu with which it starts."""
        self.expect("The world is ready")
        self.key("Escape")
        return self

    def wait_for_frames(self):
        """Waits until what has been done so far has been acted on and drawn."""
        counter = self._probed / "frames"
        goal = counter.stat().st_size + 4
        until(lambda: counter.stat().st_size >= goal, "the next frame")

    def do(self, *words):
        printed = self.screen.run("xdotool", *words)
        self.wait_for_frames()
        return printed

    def key(self, *names):
        for name in names:
            self.do("key", name)

    def click(self, x, y, button=1):
        self.do("mousemove", round(x), round(y))
        self.do("click", button)

    def turn(self, x, y):
        self.do("mousemove_relative", "--", x, y)

    def say(self, text):
        self.key("t")
        self.do("type", text)
        self.key("Return")

    def gamepad(self, *buttons, left=(0, 0), right=(0, 0), triggers=(-1, -1)):
        """Holds these buttons, by GLFW's numbers, and no others."""
        pressed = [button in buttons for button in range(15)]
        draft = self._probed / "draft"
        draft.write_bytes(struct.pack("15B6f", *pressed, *left, *right, *triggers))
        draft.replace(self._probed / "gamepad")
        self.wait_for_frames()

    def unplug_gamepad(self):
        (self._probed / "gamepad").unlink()
        self.wait_for_frames()

    def statistics(self):
        """What F3 says."""
        self.do("key", "F3", "F3")
        lines = {}
        while "frames a second" not in lines:
            name, value = self.expect(f"^({STATISTICS}): (.*)").groups()
            lines[name] = value
        return lines

    def numbers(self, name):
        return np.array(self.statistics()[name].split(), dtype=float)

    def until_it_says(self, name, start):
        until(lambda: self.statistics()[name].startswith(start), f"{name}: {start}")

    def picture(self):
        """Rows from the top, each of pixels of red, green and blue."""
        return np.array(ImageGrab.grab(xdisplay=self.screen.name).convert("RGB"), dtype=int)

    def part(self, left, top, right, bottom):
        """A part of the picture, in hundredths."""
        picture = self.picture()
        height, width, _ = picture.shape
        rows = slice(height * top // 100, height * bottom // 100)
        return picture[rows, width * left // 100 : width * right // 100]


def share_of_magenta(pixels):
    """Nothing of voxrt's own has this colour, so the tests' skins and textures do."""
    red, green, blue = np.moveaxis(pixels, -1, 0)
    return np.mean((red > green + 70) & (blue > green + 70))


def write_magenta(path, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, "magenta").save(path)
