import chess
from hypothesis import given
from hypothesis import strategies as st

from companion.devices.board import hands, protocol
from companion.devices.board.protocol import Decoder, Dump, Noise, Update

E4 = bytes.fromhex("8e00053400 8e00052401")
START = bytes.fromhex("860043 08090a0c0b0a0908" + "07" * 8 + "00" * 32 + "01" * 8 + "0203040605040302")
MESSAGES = [Dump(tuple(hands.letters(chess.Board()))), Update(chess.E2, ""), Update(chess.E4, "P")]


def test_the_bytes_are_those_of_dgts_header():
    assert list(Decoder().feed(START + E4)) == MESSAGES
    assert protocol.encode_dump(MESSAGES[0].letters) == START
    assert protocol.encode_update(chess.E2, "") + protocol.encode_update(chess.E4, "P") == E4


def test_reads_may_be_split_at_any_byte():
    data = START + E4
    for cut in range(len(data)):
        decoder = Decoder()
        assert [*decoder.feed(data[:cut]), *decoder.feed(data[cut:])] == MESSAGES


@given(st.binary(max_size=200))
def test_it_finds_its_place_again_after_any_garbage(garbage):
    assert list(Decoder().feed(garbage + START + E4))[-3:] == MESSAGES


def test_other_messages_are_skipped_and_impossible_ones_are_noise():
    clock, version = protocol.frame(0x8D, bytes(7)), protocol.frame(0x93, b"\1\2")
    assert list(Decoder().feed(clock + version + E4)) == MESSAGES[1:]
    for bad in ("8e00054001", "8e00050110", "8e0006010101", "860005", "8e0000"):
        assert set(Decoder().feed(bytes.fromhex(bad))) == {Noise()}


def test_a_result_marker_is_an_empty_square():
    assert list(Decoder().feed(bytes.fromhex("8e0005240d"))) == [Update(chess.E4, "")]
