import subprocess
import sys
import wave
from array import array
from itertools import pairwise
from pathlib import Path

HERE = Path(__file__).parent
COMMITTED = sorted((HERE / "wav").iterdir())


def samples_of(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 22_050)
        return array("h", file.readframes(file.getnframes()))


def test_the_committed_files_are_what_the_script_makes(tmp_path):
    subprocess.run([sys.executable, HERE / "make.py", tmp_path], check=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == [path.name for path in COMMITTED]
    for path in COMMITTED:
        pairs = zip(samples_of(path), samples_of(tmp_path / path.name), strict=True)
        # Another system's sine may round the other way.
        assert max(abs(kept - made) for kept, made in pairs) <= 1, path.name


def test_each_is_audible_unclipped_and_free_of_clicks_at_its_ends():
    for path in COMMITTED:
        samples = samples_of(path)
        assert 16_000 < max(map(abs, samples)) < 30_000, path.name
        assert (samples[0], samples[-1]) == (0, 0), path.name


def test_they_are_a_small_download():
    assert sum(path.stat().st_size for path in COMMITTED) < 500_000


def test_materials_go_from_dull_to_bright():
    def brightness(material):
        """The share of a step's energy that is left in the differences between its samples."""
        samples = samples_of(HERE / f"wav/{material}_step.wav")
        return sum((b - a) ** 2 for a, b in pairwise(samples)) / sum(a**2 for a in samples)

    levels = [brightness(material) for material in ["wood", "snow", "gravel", "glass", "sand"]]
    assert all(1.3 * duller < brighter for duller, brighter in pairwise(levels)), levels
