import base64
import re

import openpyxl
import pytest

CLEAN = """\
id,condition,engagement,help,result,notes
1,neutral,3.25,2,won,
2,neutral,3.5,2.5,lost,shy
3,neutral,2.75,,lost,
4,random_empathic,4.25,4,won,
5,random_empathic,3.5,3.75,lost,
6,adaptive_empathic,4.333,4.25,won,
7,adaptive_empathic,4,5,won,
"""
FORMS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "title": "Condition,all\nThe study\n\n" + CLEAN,
    "spellings": CLEAN.replace("1,neutral", "1,Neutral ").replace("m_e", "m E").replace("e_e", "e-e"),
    "capitals": CLEAN.upper(),
    "units": CLEAN.replace("notes\n", "notes\n,,(1-5),(1-5),,\n"),
    "summary": CLEAN + "Mean,,3.65,3.58,,\n,Total,25.6,21.5,,\nSource: our school\n",
    "pilot": CLEAN.replace("notes", "notes,pilot") + "8,neutral,1,1,won,,yes\n",
    "rows reversed": "\n".join([CLEAN.split()[0], *CLEAN.split()[:0:-1]]),
}


@pytest.fixture
def analysed(cli, tmp_path):
    def analyse(text, *args, fails=False):
        (tmp_path / "t.csv").write_text(text, "utf-8")
        return cli("analyse", tmp_path / "t.csv", *(args or ["--json"]), fails=fails)

    return analyse


def test_the_interface_and_the_papers_analysis(analysed):
    measures = analysed(CLEAN)["measures"]
    assert list(measures) == ["engagement", "help"]
    found = measures["help"]
    assert found["kruskal"] == pytest.approx({"H": 32 / 7, "df": 2, "p": 0.101701}, abs=1e-6)
    assert [(pair["a"], pair["b"], pair["U"]) for pair in found["pairs"]] == [
        ("neutral", "random_empathic", 0),
        ("neutral", "adaptive_empathic", 0),
        ("random_empathic", "adaptive_empathic", 0),
    ]
    assert found["pairs"][0]["r"] == pytest.approx(-2 / (5 / 3) ** 0.5 / 2)
    assert [(c["b"], c["alpha"]) for c in found["contrasts"]] == [
        ("random_empathic", 0.025),
        ("adaptive_empathic", 0.025),
    ]
    assert (found["pooled"]["b"], found["pooled"]["n"], found["pooled"]["post_hoc"]) == (
        "all_empathic",
        6,
        True,
    )
    assert {end: group["n"] for end, group in found["result"]["groups"].items()} == {"lost": 2, "won": 4}
    assert found["missing"] == 1


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_gives_the_same_result(analysed, form):
    assert analysed(FORMS[form]) == analysed(CLEAN)


def test_a_workbook_gives_the_same_result(analysed, cli, tmp_path):
    book = openpyxl.Workbook()
    for line in ["Results", *CLEAN.split()]:
        book.active.append([float(cell) if cell[:1].isdigit() else cell or None for cell in line.split(",")])
    book.save(tmp_path / "t.xlsx")
    assert cli("analyse", tmp_path / "t.xlsx", "--json") == analysed(CLEAN)


@pytest.mark.parametrize("names", [("A+", "A-"), ("dose_1", "dose_2"), ("1", "2"), ("group a", "group b")])
def test_any_conditions_are_kept_apart(analysed, names):
    rows = [f"{names[0]},1,3,", f"{names[0]},2,3,7", f"{names[1]},3,3,"]
    found = analysed("\n".join(["condition,Self-Validation,same,half", *rows]))
    assert set(found["conditions"]) == set(names)
    assert found["measures"]["self-validation"]["pairs"][0]["U"] == 0
    assert found["measures"]["same"]["kruskal"] == {"H": 0, "df": 1, "p": 1}
    assert found["measures"]["half"]["kruskal"] == {"H": None, "df": 0, "p": None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("3.25", "3.2x"), "line 2: '3.2x' in column 'engagement'"),
        (CLEAN.replace("3.25", "NaN"), "line 2: 'NaN'"),
        (CLEAN.replace("3.25", "1e200"), "over the limit"),
        (CLEAN.replace("2,neutral", "2,"), "line 3: this row has scores and no condition"),
        (CLEAN.replace("2,neutral", "2,nuetral"), "line 3: the condition 'nuetral' looks like a slip"),
        (CLEAN.replace("condition", "group"), "no column 'condition'"),
        ("condition,help\nneutral,1\nneutral,2\n", "2 to 20 conditions"),
        ("condition,help\na,good\na,bad\nb,good\nb,bad\n", "no column of numbers"),
        ("condition,help\n", "no row"),
    ],
)
def test_a_bad_table_gets_a_message(analysed, text, message):
    assert message in analysed(text, fails=True)


def test_names_stay_text_in_the_terminal_and_the_report(analysed, tmp_path):
    text = CLEAN.replace("random_empathic", "<script>$\\x$</script>").replace("help", "<b>\x1b]0;help")
    printed = analysed(text, "--report", tmp_path / "r.html")
    assert "H(2) = 4.57" in printed and "post hoc" in printed and "\x1b" not in printed
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<b>" not in page
    pictures = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(pictures) == 2 and all(address.startswith("data:image/svg+xml") for address in pictures)
    assert b"<script" not in base64.b64decode(pictures[0].partition(",")[2])


def test_a_report_never_replaces_the_table(analysed, tmp_path):
    assert "must end in .html" in analysed(CLEAN, "--report", tmp_path / "t.csv", fails=True)
    assert (tmp_path / "t.csv").read_text() == CLEAN
