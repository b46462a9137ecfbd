"""Writes voxrt's built-in sounds, none of which is a recording: python3 make.py [FOLDER]

The folder `wav` is what this writes, so that the clients can be built with no Python.
"""

import sys
import wave
import zlib
from array import array
from pathlib import Path
from random import Random

from recipes import Recipe, all_recipes
from synthesis import RATE, Signal, scaled_to

FADE_SAMPLES = RATE // 30
LOUDEST_SAMPLE = 32_767


def render(name: str, recipe: Recipe) -> Signal:
    # Each sound has a seed of its own, so that a change to one leaves the others as they are.
    rng = Random(zlib.crc32(name.encode()))
    signal = recipe.make(rng)[: round(recipe.seconds * RATE)]
    # A sound that stopped short of silence would end in a click.
    for from_end in range(FADE_SAMPLES):
        signal[-1 - from_end] *= from_end / FADE_SAMPLES
    return scaled_to(signal, recipe.peak)


def write_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, recipe in all_recipes().items():
        samples = array("h", (round(sample * LOUDEST_SAMPLE) for sample in render(name, recipe)))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(samples.itemsize)
            file.setframerate(RATE)
            file.writeframes(samples.tobytes())


if __name__ == "__main__":
    write_all(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "wav")
