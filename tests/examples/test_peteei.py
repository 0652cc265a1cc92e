import io

import pytest

from examples.peteei.__main__ import main
from examples.peteei.pet import VARIANTS, Pet


def actions(pet, script):
    return [pet.respond(command) for command in script.split()]


def test_fear_of_being_hit_turns_barking_into_growling():
    script = "take_dish hit wait wait wait take_dish"
    learner, fixed = Pet("learning"), Pet("fuzzy")
    assert actions(learner, script)[::5] == ["bark_at_user", "growl"]
    assert {"anger", "fear"} <= set(learner.felt)
    assert actions(fixed, script)[::5] == ["bark_at_user", "bark_at_user"]


def test_the_needle_is_feared_after_one_prick():
    pet = Pet()
    actions(pet, "prick wait wait wait show_needle")
    assert pet.felt["fear"] == pytest.approx(0.3)


def test_crisp_and_fuzzy_differ():
    crisp, fuzzy = Pet("crisp"), Pet("fuzzy")
    crisp.respond("touch"), fuzzy.respond("touch")
    assert crisp.felt["joy"] != fuzzy.felt["joy"]


def test_the_random_pet_follows_its_seed():
    first, second, other = (actions(Pet("random", seed), "feed " * 8) for seed in (1, 1, 2))
    assert first == second != other


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_is_playable_and_plots(variant, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("Walk to kitchen\nfeed\nwhy\nfede\n"))
    main(["--variant", variant, "--plot", str(tmp_path / "pet.svg")])
    out = capsys.readouterr().out
    assert out.count("[kitchen] PETEEI:") == 2
    assert "Try: feed" in out
    assert f"PETEEI, {variant}" in (tmp_path / "pet.svg").read_text()


def test_a_stray_byte_does_not_end_the_play(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\nfeed\n"), "utf-8"))
    main([])
    out = capsys.readouterr().out
    assert "does not know that" in out and "PETEEI:" in out
