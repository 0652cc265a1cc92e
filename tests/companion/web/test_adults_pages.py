import re

import pytest

import buddy_types as bt
from tests.companion.classroom import FAIR_TRADE, QUEEN_GIVEN, add_game, add_puzzle, classroom, helped_turns

expect = pytest.importorskip("playwright.sync_api").expect

ODD_NAME = "<b>Zé</b> & ../50%?#"


def test_the_class_leads_to_each_pupils_progress(rig, tab):
    with classroom() as db:
        for day in range(6):
            line, winner = (QUEEN_GIVEN, "robot") if day < 3 else (FAIR_TRADE, "child")
            add_game(db, ODD_NAME, line, winner, day, level=1, strength=0.4 + 0.2 * day)
        add_puzzle(db, ODD_NAME, solved=True, day=6)
        add_puzzle(db, ODD_NAME, solved=False, day=6)
        add_game(db, "Guest", turns=helped_turns(0.3))

    page = tab(rig.url + "/class")
    expect(page.locator("#summary")).to_have_text("1 pupil")
    expect(page.locator("#pupils td")).to_contain_text(
        [ODD_NAME, "6", "3 won, 3 lost", "1 of 2", "Not measured"]
    )
    expect(page.locator("#effects")).to_contain_text("empathy.withhold=")
    expect(page.locator("#effects")).not_to_contain_text("Helps")

    page.get_by_role("link", name=ODD_NAME).click()
    expect(page.locator("#name")).to_have_text(ODD_NAME)
    expect(page.locator("#pieces")).to_contain_text(
        "Fewer than at first: 0 a game in the latest 3 games, against 1"
    )
    expect(page.locator("#level")).to_contain_text("level 1.4, up from 0.4")
    expect(page.locator("#rating .mark")).to_have_count(2)
    expect(page.locator("#rating")).to_contain_text("from 650 at first")
    expect(page.locator("#totals")).to_contain_text("1 of 2 puzzles solved, 1 at the first try.")
    shapes = [page.locator(f"#level .mark.{result}").first.get_attribute("d") for result in ("won", "lost")]
    assert shapes[0] != shapes[1]


@pytest.mark.parametrize("games", [0, 1, 5, 200])
def test_progress_prints_on_one_sheet(rig, tab, games):
    name = "Maria " + "W" * 58
    with classroom() as db:
        add_puzzle(db, name, solved=True)
        for day in range(games):
            add_game(db, name, QUEEN_GIVEN if day % 3 else FAIR_TRADE, day=2 * day, level=1 + day % 10)
        db.execute("""INSERT INTO notes SELECT key, 'practise', '{"theme": "hangingPiece"}' FROM children""")
    page = tab(f"{rig.url}/progress?name={name.replace(' ', '+')}")
    expect(page.locator("#for-teacher")).to_be_visible()
    expect(page.locator("#pieces .mark")).to_have_count(games)
    expect(page.locator("#next")).to_contain_text("keeping pieces safe")
    assert "NaN" not in page.content()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="print")
    expect(page.locator("#for-teacher")).to_be_hidden()


def test_a_guest_or_a_stranger_has_no_progress(rig, tab):
    with classroom() as db:
        add_game(db, bt.GUEST)
    assert [rig.request(f"/api/progress{query}")[0] for query in ("?name=guest", "?name=Rui", "")] == [
        404
    ] * 3
    page = tab(rig.url + "/progress?name=Rui")
    expect(page.locator("#summary")).to_contain_text("no child called 'Rui'")
    expect(page.locator("#sheet")).to_be_hidden()


def test_the_adults_see_effects_and_not_mean_rewards(rig, tab):
    with classroom() as db:
        add_game(db, "Ana", turns=helped_turns(0.2))
        add_game(db, "Rui", turns=helped_turns(0))
    page = tab(rig.url + "/class")
    expect(page.locator("#pupils tr")).to_contain_text(
        ["encourage helps: +0.20 (+0.19 to +0.21)", "No clear effect"]
    )
    expect(page.locator("#effects tbody tr").first).to_contain_text("+0.10")

    page.goto(rig.url + "/operator")
    expect(page.locator("#effects tbody tr").first).to_contain_text("Helps+0.20 (+0.19 to +0.21)")
    rig.feed(bt.Concern(kind="upset"))
    expect(page.locator("#concern")).to_contain_text("looks upset")
    rig.start(game=2, child="Eva")
    expect(page.locator("#effects")).to_have_text("Nothing is stored of this child yet.")
    expect(page.locator("#concern")).to_be_empty()
