import argparse

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buddy_types import InputError
from buddy_types.resources import config_path
from companion.cli.run_options import add_options, settings_from
from companion.settings import Settings, dump_settings, load_settings, with_values
from companion.settings.keys import flatten, keys


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "c.yaml").write_text(text, encoding=encoding)
    return load_settings(tmp_path / "c.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "empathy:\n  policy: pooled\nplay:\n  child: João",
        "empathy.policy: Pooled\r\nPlay.Child: João\r\n\r\nweb:\r\n",
        "/**:\n  ros__parameters:\n    empathy: {policy: pooled}\n    play.child: João",
        '{"version": 1, "empathy": {"policy": "pooled"}, "play": {"child": "João"}}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_every_way_to_write_a_file_gives_the_same_settings(tmp_path, text, encoding):
    assert load(tmp_path, text, encoding) == load_settings(
        overrides=["empathy.policy=pooled", "play.child=João"]
    )


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        ("empathy.polcy=ucb1", "Did you mean 'empathy.policy'"),
        ("policy=ucb1", "Did you mean 'empathy.policy'"),
        ("appraisal.model=occ", "Choose from flame, neural, bayesact"),
        ("play.level=11", "a whole number from 0 up to 10"),
        ("play.pace=nan", "must be a number"),
        ("play.pace=1,5", "must be a number"),
        ("run.once=perhaps", "true or false"),
        ("play.level", "KEY=VALUE"),
    ],
)
def test_a_bad_value_says_what_is_allowed(pair, message):
    with pytest.raises(InputError, match=message):
        load_settings(overrides=[pair])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- a", "sections and keys"),
        ("version: 2", "format version 2"),
        ("play:\n  level:3", "section play should hold"),
        ("play:\n\tlevel: 3", "not tabs"),
        ("play: {minutes: 1:30}", "must be a number"),
        ("play.level: 3\nPlay: {level: 4}", "play.level stands twice"),
    ],
)
def test_a_bad_file_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"c\.yaml.*{message}"):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("child", "007", "007"),
        ("child", "No", "No"),
        ("seed", "010", 10),
        ("resume", "Yes", True),
        ("condition", "Random empathic", "random_empathic"),
    ],
)
def test_a_value_in_a_file_means_what_it_says(tmp_path, key, text, value):
    assert getattr(load(tmp_path, f"play:\n  {key}: {text}").play, key) == value


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=20))
def test_dumped_settings_load_again(tmp_path, name):
    settings = with_values(Settings(), {"play.child": name})
    assert load(tmp_path, dump_settings(settings)) == settings


def test_every_setting_is_described_and_its_default_is_allowed():
    assert [name for name, key in keys().items() if not key.meta.description] == []
    assert with_values(Settings(), flatten(Settings())) == Settings()


@pytest.mark.parametrize("path", sorted(config_path("presets").glob("*.yaml")), ids=lambda path: path.stem)
def test_presets_load(path):
    assert load_settings(preset=path.stem) == load_settings(path)


def test_flags_beat_the_file_and_set_beats_flags(tmp_path):
    (tmp_path / "c.yaml").write_text("play: {child: File, level: 2, side: black}")
    parser = argparse.ArgumentParser()
    add_options(parser)
    args = ["--config", str(tmp_path / "c.yaml"), "--child", "Flag", "--level", "3", "--set", "play.level=4"]
    play = settings_from(parser.parse_args(args), "sim").play
    assert (play.child, play.level, play.side) == ("Flag", 4, "black")
