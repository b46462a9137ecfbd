"""What each material sounds like, and how each of the built-in sounds is made from that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from synthesis import (
    Mode,
    Signal,
    between,
    bubble,
    creak,
    delayed,
    grains,
    hiss,
    mix,
    ring,
    scaled_to,
)


@dataclass(frozen=True)
class Recipe:
    make: Callable[[Random], Signal]
    seconds: float
    """What lasts longer is faded out."""
    peak: float
    """The level of its loudest sample, where 1 is the most that a file holds."""


# Each of these is one blow on a material. A lower pitch is a heavier blow.
Blow = Callable[[Random, float], Signal]


def stone(rng: Random, pitch: float) -> Signal:
    """A dry click with a little grit."""
    body = [Mode(820, 0.007), Mode(1370, 0.006, 0.8), Mode(2250, 0.004, 0.6)]
    return mix(
        ring(body, pitch, 0.7),
        hiss(rng, 1900 * pitch, attack=0.0005, decay=0.011, peak=1),
        grains(rng, 8, 3200 * pitch, seconds=0.06, peak=0.2),
    )


def wood(rng: Random, pitch: float) -> Signal:
    """A hollow knock."""
    plank = [Mode(235, 0.028), Mode(410, 0.02, 0.9), Mode(690, 0.013, 0.6), Mode(1130, 0.007, 0.4)]
    return mix(ring(plank, pitch, 1), hiss(rng, 1200 * pitch, attack=0.0005, decay=0.005, peak=0.4))


def grass(rng: Random, pitch: float) -> Signal:
    """A rustle over soft ground."""
    return mix(
        hiss(rng, 3600 * pitch, attack=0.012, decay=0.03, peak=0.6),
        grains(rng, 45, 4600 * pitch, seconds=0.11, peak=0.5),
        hiss(rng, 170 * pitch, attack=0.003, decay=0.018, peak=0.5),
    )


def gravel(rng: Random, pitch: float) -> Signal:
    """A coarse crunch."""
    return mix(
        grains(rng, 70, 1700 * pitch, seconds=0.13, peak=1),
        hiss(rng, 500 * pitch, attack=0.003, decay=0.025, peak=0.35),
    )


def sand(rng: Random, pitch: float) -> Signal:
    """A smooth hiss that swells."""
    return mix(
        hiss(rng, 5200 * pitch, attack=0.03, decay=0.032, peak=1),
        hiss(rng, 1300 * pitch, attack=0.02, decay=0.03, peak=0.35),
    )


def snow(rng: Random, pitch: float) -> Signal:
    """A muffled crunch that squeaks."""
    squeak = creak(rng, (230, 130), 950 * pitch, seconds=0.11)
    return mix(scaled_to(squeak, 0.6), grains(rng, 130, 850 * pitch, seconds=0.12, peak=1))


def glass(rng: Random, pitch: float) -> Signal:
    """A bright clink."""
    pane = [Mode(2900, 0.028), Mode(4650, 0.022, 0.8), Mode(6900, 0.014, 0.6)]
    return mix(ring(pane, pitch, 1), hiss(rng, 4200, attack=0.0003, decay=0.003, peak=0.6))


def wool(rng: Random, pitch: float) -> Signal:
    """A dull puff."""
    return mix(
        hiss(rng, 210 * pitch, attack=0.012, decay=0.028, peak=1),
        hiss(rng, 800 * pitch, attack=0.02, decay=0.022, peak=0.15),
    )


def metal(rng: Random, pitch: float) -> Signal:
    """A clang, whose tones are no multiples of each other."""
    plate = [Mode(540, 0.06), Mode(1490, 0.055, 0.9), Mode(1545, 0.05, 0.6), Mode(2920, 0.035, 0.6)]
    return mix(ring(plate, pitch, 1), hiss(rng, 3000, attack=0.0003, decay=0.004, peak=0.6))


def step(blow: Blow, rng: Random) -> Signal:
    """The heel, and then the toe."""
    return mix(scaled_to(blow(rng, 1), 1), delayed(scaled_to(blow(rng, 1.12), 0.3), 0.04))


def thud(peak: float) -> Signal:
    return ring([Mode(85, 0.025), Mode(140, 0.016, 0.6)], 1, peak)


def landing(blow: Blow, rng: Random) -> Signal:
    """Both feet, with the body's weight behind them."""
    second_foot = delayed(scaled_to(blow(rng, 0.86), 0.7), 0.018)
    return mix(scaled_to(blow(rng, 0.75), 1), second_foot, thud(0.6))


def placing(blow: Blow, rng: Random) -> Signal:
    return mix(scaled_to(blow(rng, 0.85), 1), thud(0.25))


def breaking(blow: Blow, rng: Random) -> Signal:
    """A crack, and then ever smaller pieces that fall."""
    pieces = [scaled_to(blow(rng, 0.8), 1)]
    for index in range(1, 7):
        piece = scaled_to(blow(rng, between(rng, 0.85, 1.45)), 0.8 * 0.75**index)
        pieces.append(delayed(piece, 0.028 * index + between(rng, 0, 0.02)))
    return mix(*pieces)


def opening(blow: Blow, hinge_hertz: float, rng: Random) -> Signal:
    """The latch, and then the hinge."""
    hinge = creak(rng, (60, 190), hinge_hertz, seconds=0.22)
    return mix(scaled_to(blow(rng, 1.4), 0.8), delayed(hinge, 0.04))


def closing(blow: Blow, hinge_hertz: float, rng: Random) -> Signal:
    """The hinge, and then the frame."""
    hinge = scaled_to(creak(rng, (170, 80), hinge_hertz, seconds=0.1), 0.4)
    return mix(hinge, delayed(placing(blow, rng), 0.09))


def bubbles(rng: Random, count: int, hertz: tuple[float, float], seconds: float) -> Signal:
    """The smaller a bubble, the higher and the shorter its tone."""
    tones = []
    for index in range(count):
        pitch = between(rng, *hertz)
        progress = (index + rng.random()) / count
        tone = bubble(pitch, decay=min(9 / pitch, 0.035), peak=1 - 0.7 * progress)
        tones.append(delayed(tone, progress * seconds))
    return scaled_to(mix(*tones), 1)


@dataclass(frozen=True)
class Fluid:
    bubble_hertz: tuple[float, float]
    bubble_count: int
    spray_hertz: float
    spray_peak: float


def splash(fluid: Fluid, rng: Random) -> Signal:
    return mix(
        hiss(rng, fluid.spray_hertz, attack=0.008, decay=0.08, peak=2 * fluid.spray_peak),
        hiss(rng, 260, attack=0.004, decay=0.035, peak=0.9),
        delayed(bubbles(rng, 2 * fluid.bubble_count, fluid.bubble_hertz, seconds=0.28), 0.03),
    )


def pouring(fluid: Fluid, rng: Random) -> Signal:
    return mix(
        hiss(rng, fluid.spray_hertz, attack=0.04, decay=0.06, peak=fluid.spray_peak),
        bubbles(rng, fluid.bubble_count, fluid.bubble_hertz, seconds=0.2),
    )


def scooping(fluid: Fluid, rng: Random) -> Signal:
    """Gulps that rise, as the bucket fills."""
    lowest, _ = fluid.bubble_hertz
    gulps = [
        delayed(bubble(lowest * (1 + 0.3 * index), decay=0.02, peak=1 - 0.2 * index), 0.055 * index)
        for index in range(4)
    ]
    spray = hiss(rng, fluid.spray_hertz, attack=0.02, decay=0.045, peak=0.5 * fluid.spray_peak)
    return mix(spray, *gulps)


MATERIALS: list[Blow] = [stone, wood, grass, gravel, sand, snow, glass, wool, metal]
HINGE_HERTZ: dict[Blow, float] = {wood: 620, metal: 1750, stone: 260}
FLUIDS = {
    "water": Fluid(bubble_hertz=(450, 1700), bubble_count=12, spray_hertz=2600, spray_peak=0.6),
    "lava": Fluid(bubble_hertz=(110, 300), bubble_count=4, spray_hertz=6500, spray_peak=0.2),
}


def all_recipes() -> dict[str, Recipe]:
    """Each built-in sound, by its name."""
    recipes = {}
    for blow in MATERIALS:
        group = blow.__name__
        recipes[f"{group}_step"] = Recipe(partial(step, blow), seconds=0.16, peak=0.6)
        recipes[f"{group}_land"] = Recipe(partial(landing, blow), seconds=0.19, peak=0.85)
        recipes[f"{group}_place"] = Recipe(partial(placing, blow), seconds=0.16, peak=0.8)
        recipes[f"{group}_break"] = Recipe(partial(breaking, blow), seconds=0.3, peak=0.85)
    for blow, hertz in HINGE_HERTZ.items():
        group = blow.__name__
        recipes[f"{group}_open"] = Recipe(partial(opening, blow, hertz), seconds=0.27, peak=0.7)
        recipes[f"{group}_close"] = Recipe(partial(closing, blow, hertz), seconds=0.27, peak=0.8)
    for group, fluid in FLUIDS.items():
        recipes[f"{group}_splash"] = Recipe(partial(splash, fluid), seconds=0.42, peak=0.85)
        recipes[f"{group}_place"] = Recipe(partial(pouring, fluid), seconds=0.3, peak=0.7)
        recipes[f"{group}_break"] = Recipe(partial(scooping, fluid), seconds=0.27, peak=0.7)
    return recipes
