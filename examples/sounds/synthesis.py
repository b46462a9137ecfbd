"""The parts that a sound is put together from: noise, ringing, grains, bubbles and creaks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

RATE = 22_050
"""Samples in a second."""

Signal = list[float]


@dataclass(frozen=True)
class Mode:
    """One of the tones at which a struck object rings."""

    hertz: float
    decay: float
    """The seconds in which it falls to 1/e of its level."""
    level: float = 1.0


def times(seconds: float) -> list[float]:
    """The time of each sample of a signal that lasts so long."""
    return [index / RATE for index in range(round(seconds * RATE))]


def between(rng: Random, low: float, high: float) -> float:
    # Of Random's methods, only `random` is promised to give the same in every version of Python.
    return low + (high - low) * rng.random()


def scaled_to(signal: Signal, peak: float) -> Signal:
    gain = peak / max(abs(sample) for sample in signal)
    return [sample * gain for sample in signal]


def mix(*signals: Signal) -> Signal:
    total = [0.0] * max(len(signal) for signal in signals)
    for signal in signals:
        for index, sample in enumerate(signal):
            total[index] += sample
    return total


def delayed(signal: Signal, seconds: float) -> Signal:
    return [0.0] * round(seconds * RATE) + signal


def band_pass(signal: Signal, hertz: float, quality: float) -> Signal:
    """A two-pole filter that keeps a band, `hertz / quality` wide, around a frequency."""
    angle = math.tau * hertz / RATE
    alpha = math.sin(angle) / (2 * quality)
    feedback = 2 * math.cos(angle)
    inputs = [0.0, 0.0, *signal]
    outputs = [0.0, 0.0]
    for index in range(2, len(inputs)):
        driven = alpha * (inputs[index] - inputs[index - 2])
        ringing = feedback * outputs[-1] - (1 - alpha) * outputs[-2]
        outputs.append((driven + ringing) / (1 + alpha))
    return outputs[2:]


def envelope(time: float, attack: float, decay: float) -> float:
    """Rises in about `attack` seconds, and then dies away."""
    return (1 - math.exp(-time / attack)) * math.exp(-time / decay)


def hiss(rng: Random, hertz: float, attack: float, decay: float, peak: float) -> Signal:
    """A burst of noise around a frequency."""
    moments = times(2 * attack + 6 * decay)
    white = [between(rng, -1, 1) for _ in moments]
    band = band_pass(band_pass(white, hertz, 0.8), hertz, 0.8)
    shape = (envelope(time, attack, decay) for time in moments)
    return scaled_to([sample * level for sample, level in zip(band, shape, strict=True)], peak)


def ring(modes: Sequence[Mode], pitch: float, peak: float) -> Signal:
    """Modal synthesis: a struck object is the sum of its dying tones."""

    def tone(mode: Mode) -> Signal:
        turn = math.tau * mode.hertz * pitch
        return [
            mode.level * math.sin(turn * time) * envelope(time, 0.0004, mode.decay)
            for time in times(6 * mode.decay)
        ]

    audible = [mode for mode in modes if mode.hertz * pitch < RATE / 2]
    return scaled_to(mix(*map(tone, audible)), peak)


def grains(rng: Random, count: int, hertz: float, seconds: float, peak: float) -> Signal:
    """A crunch: many tiny clicks around a frequency, which thin out over some seconds."""
    clicks = []
    for _ in range(count):
        progress = rng.random() ** 1.6
        click = Mode(hertz * between(rng, 0.55, 1.5), decay=between(rng, 0.0004, 0.0016))
        level = between(rng, 0.2, 1) * (1 - 0.85 * progress)
        clicks.append(delayed(ring([click], 1, level), progress * seconds))
    return scaled_to(mix(*clicks), peak)


def bubble(hertz: float, decay: float, peak: float) -> Signal:
    """A tone that rises as it dies, as that of a bubble does on its way to the surface."""
    rise = 0.12 / decay
    tone = [
        math.sin(math.tau * hertz * time * (1 + rise * time)) * envelope(time, 0.001, decay)
        for time in times(6 * decay)
    ]
    return scaled_to(tone, peak)


def creak(rng: Random, rates: tuple[float, float], hertz: float, seconds: float) -> Signal:
    """A hinge that sticks and slips, from one rate of slips a second to another."""
    first_rate, last_rate = rates
    slips = []
    phase = 0.0
    for time in times(seconds):
        progress = time / seconds
        phase += (first_rate + (last_rate - first_rate) * progress) * between(rng, 0.5, 1.5) / RATE
        slips.append(math.floor(phase) * math.sin(math.pi * progress))
        phase %= 1
    return scaled_to(mix(band_pass(slips, hertz, 9), band_pass(slips, hertz * 2.3, 12)), 1)
