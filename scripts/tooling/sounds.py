"""Synthesises the table's sounds. From `scripts`: `python -m tooling.sounds`."""

import math
import wave
from array import array
from random import Random

from tooling.sources import ASSETS

RATE = 22_050


def chime(*notes: tuple[float, float]) -> list[float]:
    """Each note is its pitch in hertz and the second that it is struck at."""

    def amplitude(pitch: float, age: float) -> float:
        return math.sin(math.tau * pitch * age) * math.exp(-9 * age) * min(1, age * 300)

    moments = (sample / RATE for sample in range(int(RATE * (notes[-1][1] + 0.5))))
    return [0.2 * sum(amplitude(pitch, t - at) for pitch, at in notes if t >= at) for t in moments]


def card_sound() -> list[float]:
    noise, level, samples = Random(0), 0.0, []
    for sample in range(RATE // 12):
        level += 0.25 * (noise.uniform(-1, 1) - level)
        samples.append(0.4 * level * math.exp(-55 * sample / RATE))
    return samples


if __name__ == "__main__":
    sounds = {"move": card_sound(), "turn": chime((659, 0), (880, 0.11))}
    sounds["end"] = chime((523, 0), (659, 0.12), (784, 0.24), (1047, 0.36))
    (ASSETS / "sounds").mkdir(exist_ok=True)
    for name, samples in sounds.items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", (round(32767 * each) for each in samples)).tobytes())
