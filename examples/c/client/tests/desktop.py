"""A screen of Xvfb, and the client on it, played with real keys and a real pointer."""

import os
import re
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

CLIENT = os.environ["VOXRT_CLIENT"]
SIZE = (800, 640)
# With no GPU, frames must be cheap.
CHEAP = {"distance": 3, "msaa": 0, "bobbing": "false"}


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
    def __init__(self, screen, home, *arguments, **variables):
        self.screen = screen
        environment = {**environment_in(home), "DISPLAY": screen.name, **variables}
        super().__init__(CLIENT, *map(str, arguments), env=environment, cwd=home)

    def placed(self):
        """Waits for its window, and has that fill the screen."""
        self.expect("Opening the world|Connecting to|Entering|Not connected")
        window = self.do("search", "--sync", "--name", "^voxrt$").strip()
        self.do("windowmove", window, 0, 0, "windowsize", "--sync", window, *self.screen.size)
        return self

    def do(self, *words):
        return self.screen.run("xdotool", *words)

    def play(self):
        """Waits for the world, and closes the menu with which it starts."""
        self.expect("The world is ready")
        self.key("Escape")
        return self

    def key(self, *names):
        self.do("key", *names)

    def click(self, x, y, button=1):
        self.do("mousemove", round(x), round(y), "click", button)

    def say(self, text):
        self.key("t")
        self.until_picture(lambda: self.shows_field((5, 76, 10, 82)), "the chat's field")
        self.do("type", text)
        self.key("Return")

    def statistics(self):
        """What F3 says. It also shows that all earlier keys have been acted on."""
        self.key("F3", "F3")
        lines = {}
        while "frames a second" not in lines:
            name, value = self.expect(r"^([a-z ]+): (.*)").groups()
            lines[name] = value
        return lines

    def numbers(self, name):
        return np.array(self.statistics()[name].split(), dtype=float)

    def target(self):
        return self.statistics()["target"]

    def turn(self, x, y):
        before = self.numbers("look")
        self.do("mousemove_relative", "--", x, y)
        return until(lambda: [look] if ((look := self.numbers("look")) != before).any() else None)[0]

    def picture(self):
        """Rows from the top, each of pixels of red, green and blue."""
        return np.array(ImageGrab.grab(xdisplay=self.screen.name).convert("RGB"), dtype=int)

    def part(self, left, top, right, bottom):
        """A part of the picture, in hundredths."""
        picture = self.picture()
        height, width, _ = picture.shape
        rows = slice(height * top // 100, height * bottom // 100)
        return picture[rows, width * left // 100 : width * right // 100]
