import os

from companion.launcher.pulse import Pulse


def test_a_process_may_start_slowly_but_not_fall_silent(tmp_path):
    pulse = Pulse(tmp_path, 7, now=0.0)
    assert not pulse.stopped(40.0)
    os.utime(tmp_path / "7.pulse", (1, 1))  # a beat, after the wall clock jumped back
    assert not pulse.stopped(44.0) and not pulse.stopped(60.0)
    assert pulse.stopped(65.0)


def test_one_that_never_beats_counts_as_hung_unless_it_could_not_write(tmp_path):
    assert Pulse(tmp_path, 7, now=0.0).stopped(46.0)
    assert not Pulse(tmp_path / "no room", 7, now=0.0).stopped(1000.0)
