import os

from companion.graph.heartbeat import Heartbeat


def test_a_process_may_start_slowly_but_not_fall_silent(tmp_path):
    watch = Heartbeat(tmp_path, 7, now=0.0)
    assert not watch.stopped(40.0)
    os.utime(tmp_path / "7.heartbeat", (1, 1))  # a beat, after the wall clock jumped back
    assert not watch.stopped(44.0) and not watch.stopped(60.0)
    assert watch.stopped(65.0)


def test_one_that_never_beats_counts_as_hung_unless_it_could_not_write(tmp_path):
    assert Heartbeat(tmp_path, 7, now=0.0).stopped(46.0)
    assert not Heartbeat(tmp_path / "no room", 7, now=0.0).stopped(1000.0)
