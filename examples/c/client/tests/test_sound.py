"""What the client plays, as OpenAL Soft's wave writer records it."""

import numpy as np
from desktop import until, write_settings
from serving import Visitor

FRAME_BYTES = 4


class Recording:
    def __init__(self, home):
        self.file = home / "heard.wav"
        configuration = home / "alsoft.conf"
        configuration.write_text(
            "[general]\nchannels = stereo\nsample-type = int16\ndither = false\n"
            f"[wave]\nfile = {self.file}\n"
        )
        self.variables = {"ALSOFT_CONF": str(configuration), "ALSOFT_DRIVERS": "wave"}

    def during(self, happening):
        """The loudness of the left and of the right channel."""
        start = self.file.stat().st_size // FRAME_BYTES * FRAME_BYTES
        happening()
        heard = self.file.read_bytes()[start:]
        samples = np.frombuffer(heard, "<i2", len(heard) // FRAME_BYTES * 2).reshape(-1, 2)
        return np.sqrt(np.mean(samples.astype(float) ** 2, axis=0))


def test_a_step_on_the_left_is_louder_on_the_left_of_the_camera(serve, start, keep, home):
    server, recording = serve(), Recording(home)
    client = start("--connect", server.address, **recording.variables).play()
    visitor = keep(Visitor(server, "Walker"))
    # The player looks along +Z, and so has +X on the left.
    visitor.walk((8, -2), (8, 3))

    def pacing():
        visitor.wait_for_points(2)

    left, right = recording.during(pacing)
    assert left > 20 and left > 2 * right
    # The camera in front looks the other way, while the player has not turned.
    client.key("F5", "F5")
    visitor.wait_for_points(1)
    left, right = recording.during(pacing)
    assert right > 20 and right > 2 * left


def test_the_volume_scales_the_sound_of_building(alone, home):
    def loudest(volume):
        write_settings(home, volume=volume)
        recording = Recording(home)
        client = alone(**recording.variables)
        client.turn(0, 300 if volume == 1 else 0)
        client.until_it_says("target", "stone at 0 63")

        def peak():
            # The header is shorter than this.
            return np.abs(np.fromfile(recording.file, "<i2", offset=128).astype(int)).max(initial=0)

        client.do("click", 3)
        client.until_it_says("target", "stone at 0 64")
        client.do("click", 1)
        client.until_it_says("target", "stone at 0 63")
        until(peak, "a sound")
        client.stop()
        return peak()

    assert loudest(1) > 2.5 * loudest(0.25)
