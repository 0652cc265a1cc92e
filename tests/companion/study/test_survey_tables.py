"""Tables of scores as Qualtrics, Google Forms and Excel write them."""

import argparse
import csv
import io
import re
from pathlib import Path

import openpyxl
import pytest

from buddy_types import CONDITIONS, InputError
from companion.cli.table_options import add_table_options, scores_from

FAULTS = Path(__file__).parents[2] / "faults"
MEANS, CODES, QUALTRICS, FORMS = (
    (FAULTS / f"{name}.csv").read_text() for name in ("mean_rows", "codes", "qualtrics", "forms_words")
)
NINE = MEANS[: MEANS.index("Mean")]
RATINGS = CODES.replace("999999", "2")
VISITS = "child,condition,visit,help\n" + "".join(
    f"{child},{condition},<{visit}>,{(visit + n) % 5 + 1}\n"
    for n, (child, condition) in enumerate(zip("ABCD", ["neutral", "warm"] * 2, strict=True))
    for visit in (2, 0, 1)
)


@pytest.fixture
def read(tmp_path):
    def read(text, *flags, form="csv"):
        path, rows = tmp_path / f"t.{form}", list(csv.reader(io.StringIO(text)))
        if form == "xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append([float(c) if re.fullmatch(r"\d+(\.\d+)?", c) else c or None for c in row])
            book.save(path)
        else:
            path.write_text(
                "\r\n".join(map("\t".join, rows)), "utf-16"
            ) if form == "tsv" else path.write_text(text)
        parser = argparse.ArgumentParser()
        parser.add_argument("source", type=Path)
        add_table_options(parser)
        return scores_from(parser.parse_args([str(path), *flags]))

    return read


def said(scores):
    return "\n".join(scores.notes)


def helped(scores):
    return scores.conditions, [list(column) for scale in scores.items.values() for column in scale.values()]


def anonymous(text):
    return re.sub(r"(?m)^[^,\n]*,", "", text)


def visited(*names):
    return re.sub(r"<(\d)>", lambda visit: names[int(visit[1])], VISITS)


@pytest.mark.parametrize("name", ["qualtrics", "qualtrics_preview", "forms_words", "forms_numwords"])
def test_a_survey_export_gives_its_scale(cli, name):
    found = cli("analyse", FAULTS / f"{name}.csv", "--json")
    assert sum(found["conditions"].values()) == 18
    assert found["scales"]["help"]["kruskal"]["H"] == pytest.approx(2.998, abs=5e-4)
    assert len(found["measures"]) == 3 + (name == "forms_words")  # its Age


def test_mean_rows_are_left_out_and_named(cli, read):
    found = cli("analyse", FAULTS / "mean_rows.csv", "--json")
    assert found["measures"]["help"]["kruskal"]["p"] == pytest.approx(0.055, abs=5e-4)
    assert read(MEANS).notes == [
        "Read 9 children: 3 neutral, 3 random_empathic, 3 adaptive_empathic.",
        "Measures: engagement (2.75 to 5), help (2.25 to 4.75), self_validation (2.5 to 4.75).",
        "Results of the game: draw, lost, won.",
        "Left out line 11, line 12, line 13: a summary (Mean).",
    ]


def test_a_missing_code_stops_until_it_is_named(cli):
    assert re.search("line 2: 999999 .*'help_3'.*--missing", cli("analyse", FAULTS / "codes.csv", fails=True))
    found = cli("analyse", FAULTS / "codes.csv", "--missing", 999999, "--json")
    assert found["scales"]["help"]["kruskal"]["H"] == pytest.approx(2.255, abs=5e-4)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "text",
    [
        *(
            MEANS.replace("Mean", word)
            for word in ("AVERAGE", "Média", "Promedio", "Std. Dev.", "Group mean")
        ),
        re.sub(r"Mean,(\w+)", r"Mean (\1),\1", MEANS),
        re.sub(r"Mean,(\w+)", r"\1,Total", NINE + "Mean,all,4,4,4,\n").replace("all,", ","),
        re.sub(r"Mean(.*)", r"\1Average", MEANS),
        NINE.replace("P4", "Mean,neutral,3.2,2.6,3.8,\nSD,neutral,.3,.4,.2,\nN,neutral,3,3,3,\n\nP4"),
        NINE + "Mean,,=AVERAGE(C2:C10),4,4,\nMin,,1,1,1,\nMax,,5,5,5,\n",
        NINE + ",,=AVERAGE(C2:C10),=AVERAGE(D2:D10),,\n",
        anonymous(NINE.replace("P4", ",Average,3.2,2.6,3.8,\n,N,3,3,3,\nP4") + ",Average,4,4,4,\n"),
        anonymous(re.sub(r"Mean,(\w+)", r",\1 mean", MEANS)),
        MEANS.replace("child", ""),
        re.sub(r"(?m)^(P\d|child)", "", MEANS),
        MEANS.replace("Mean", "Mittelwert"),
        MEANS + "SD,neutral,.5,.5,.5,\nSD,random_empathic,.5,.5,.5,\n",
    ],
    ids=range(17),
)
def test_a_summary_is_left_out_wherever_its_label_is(read, text, form):
    scores = read(text, form=form)
    assert scores.measures == read(NINE).measures and "a summary" in said(scores)


@pytest.mark.parametrize(
    "text",
    [
        MEANS.replace("Mean", ""),
        anonymous(MEANS),
        re.sub(r"Mean,(\w+)", r"\1,\1", MEANS),
        re.sub(r"Mean,(\w+)", r"Keskiarvo \1,\1", MEANS),
        anonymous(re.sub(r"Mean,(\w+)", r",\1 keskiarvo", MEANS)),
        anonymous(re.sub(r"Mean(.*)", r"\1Average", MEANS)),
    ],
    ids=range(6),
)
def test_what_may_be_a_summary_is_asked_about(read, text):
    with pytest.raises(InputError, match=r"line 11.*--skip 11,12,13, or --keep 11,12,13"):
        read(text)
    assert read(text, "--skip", "11-13").measures == read(NINE).measures
    assert len(read(text, "--keep", "11-13").conditions) == 12


@pytest.mark.parametrize(
    "text",
    [
        NINE.replace("P2", "Max").replace("P3", "M").replace("P5", "SD-01"),
        NINE.replace("result", "notes").replace("draw", "average").replace("won", "a total surprise"),
        NINE.replace("result", "gender").replace("won", "M"),
        NINE.replace("result", "status").replace("won", "1").replace("lost", "8").replace("draw", "2"),
        re.sub(r"\w+_empathic", "average", NINE),
        NINE.replace("P4", "SD"),
        NINE.replace("P9", "Max") + "Mean,,3,3,3,\n",
        anonymous(NINE.replace("won", "M")) + ",3,3,3,Mean\n",
        NINE.replace("result", "rater")
        .replace("won", "SD")
        .replace("draw", "minimum")
        .replace("lost", "all"),
    ],
    ids=range(9),
)
def test_a_child_is_not_taken_for_a_summary(read, text):
    assert read(text).measures["help"] == read(NINE).measures["help"]


@pytest.mark.parametrize("code", ["9", "99", "-99", "-9", "-1", "999", "998", "88", "44", "11", "8", "99.0"])
def test_a_value_far_from_the_ratings_is_asked_about(read, code):
    text = CODES.replace("999999", code).replace("neutral,1,2,2", f"neutral,{code},2,{code}")
    with pytest.raises(InputError, match=f"--missing help_1={float(code):g},help_3={float(code):g},"):
        read(text)
    scores = read(text, "--missing", code)
    assert scores.items["help"]["help_3"][:2] == [None, 3] and "1 in help_1, 2 in help_3" in said(scores)
    assert read(text, "--keep", "2,8").items["help"]["help_3"][0] == float(code)


def test_several_codes_and_one_columns_code(read):
    text = "condition,help,percent\na,99,99\na,-99,40\na,3,10\nb,4,70\nb,2,85\nb,5,-99\n"
    with pytest.raises(InputError, match="-99 in column 'percent'"):
        read(text, "--missing", "help=99,help=-99")
    scores = read(text, "--missing", "-99,help=99")
    assert scores.measures == {"help": [None, None, 3, 4, 2, 5], "percent": [99, 40, 10, 70, 85, None]}


@pytest.mark.parametrize(
    "values",
    [
        "7 8 9 8 7 9",
        "-1 0 2 1 3 -2",
        "4 6 11 25 60 140",
        "100 100 100 100 100 75",
        "1 2 3 50 60 70",
        "0 1 3 0 9 2",
    ],
)
def test_an_ordinary_spread_is_not_asked_about(read, values):
    rows = "".join(f"{'ab'[i // 3]},{value}\n" for i, value in enumerate(values.split()))
    assert read(f"condition,x\n{rows}").measures["x"] == list(map(float, values.split()))


def test_a_numbered_choice_may_mean_no_answer(read):
    scores = read(CODES.replace("999999", "6 - Don't know"), "--missing", "6")
    assert scores.items["help"]["help_3"][:2] == [None, 3]


def test_an_item_never_leaves_its_scale_in_silence(read):
    assert len(read(CODES.replace("999999", "2.5")).items["help"]) == 3
    with pytest.raises(InputError, match=r"line 2: \"Don't know\" in column 'help_3'.*--missing"):
        read(text := CODES.replace("999999", "Don't know"))
    assert read(text, "--missing", "don't know").items["help"]["help_3"][0] is None
    assert "Left out help_3: empty" in said(read(re.sub(r"(?m),\d+$", ",", CODES)))
    assert "Left out help_3: text" in said(read(re.sub(r"(?m),\d+$", ",fine", CODES)))


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("choice_text", [False, True])
def test_qualtrics_in_each_form(read, form, choice_text):
    row = "2026-03-01 10:00:00,,{},,{},5,{},,R_x,,,,,,,{},EN,5,5,{}\n"
    others = [("1", 100, 1, "preview", "5,neutral"), ("8", 100, 1, "anonymous", "5,neutral")]
    others += [("2", 100, 1, "test", "5,neutral"), ("0", 40, 0, "anonymous", ",")]
    rows = list(csv.reader(io.StringIO(QUALTRICS + "".join(row.format(*other) for other in others))))
    words = ["", "Strongly disagree", "Somewhat disagree", "Neither agree nor disagree", "Somewhat agree"]
    for row in rows[3:] if choice_text else ():
        row[2] = {"0": "IP Address", "1": "Survey Preview", "2": "Survey Test", "8": "Spam"}[row[2]]
        row[6] = str(row[6] == "1")
        row[17:20] = [[*words, "Strongly agree"][int(cell or 0)] for cell in row[17:20]]
    if form == "xlsx":  # it has no row of import ids
        del rows[2]
    csv.writer(text := io.StringIO()).writerows(rows)
    scores = read(text.getvalue(), form=form)
    assert helped(scores) == helped(read(RATINGS)) and len(scores.measures) == 3
    assert all(why in said(scores) for why in ("a preview or a test", "spam", "unfinished", "Progress"))


def test_qualtrics_with_its_own_names_for_questions(read):
    text = QUALTRICS.replace("help_1,help_2,help_3,condition", "Q2_1,Q2_2,Q2_3,Q1")
    text = text.replace("It was fun,condition", "It was fun,Which robot?")
    scores = read(text, "--condition", "Q1")
    assert helped(scores) == helped(read(RATINGS)) and list(scores.items) == ["q2"]


@pytest.mark.parametrize(
    "words",
    [
        "Discordo totalmente/Discordo/Não concordo nem discordo/Concordo/Concordo totalmente",
        "discordo fortemente/discordo parcialmente/neutro/concordo parcialmente/concordo plenamente",
        "Muy en desacuerdo/En desacuerdo/Ni de acuerdo ni en desacuerdo/De acuerdo/Totalmente de acuerdo",
        "Totally disagree/Disagree/In between/Agree/TOTALLY AGREE",
        "1 = No/2) A bit/3. So-so/4 – Concordo/Yes!! (5)",
        "1/2/3/4/5 - Strongly agree",
    ],
)
def test_words_of_agreement(read, words):
    text = re.sub(r"(?<=,)\d", lambda digit: words.split("/")[int(digit[0]) - 1], RATINGS)
    text = re.sub(r"help_(\d)", r"How was the robot? [It did thing \1.]", text).replace(
        "condition", "Condição"
    )
    assert helped(read(text)) == helped(read(RATINGS))


def test_seven_points_and_a_labs_own_words(read):
    seven = read("condition,It helped me.\na,Agree\na,Somewhat agree\nb,Disagree\nb,Strongly agree\n")
    assert seven.measures == {"it_helped_me.": [6, 5, 2, 7]} and "Somewhat agree = 5" in said(seven)
    assert seven.titles == {"it_helped_me.": "It helped me."}
    text = "condition,fun\na,Never\na,often\nb,Always\nb,Never\n"
    with pytest.raises(InputError, match="--answers"):
        read(text)
    assert read(text, "--answers", "never,sometimes,often,always").measures["fun"] == [1, 3, 4, 1]


def test_words_for_the_ends_of_a_longer_scale_are_asked_about(read):
    text = "condition,fun\na,Strongly disagree\na,3\nb,6\nb,Strongly agree\n"
    with pytest.raises(InputError, match="--answers"):
        read(text)
    ends = "strongly disagree,2,3,4,5,6,strongly agree"
    assert read(text, "--answers", ends).measures["fun"] == [1, 3, 6, 7]
    with pytest.raises(InputError, match="--answers"):
        read(text.replace("6", "2"))


@pytest.mark.parametrize(("words", "flags"), [("Agree/Disagree", []), ("d/b", ["--answers", "a,b,c,d,e"])])
def test_numbers_typed_from_paper_may_stand_among_the_words(read, words, flags):
    text = "condition,fun\na,{}\na,{}\nb,5\nb,1\n".format(*words.split("/"))
    assert read(text, *flags).measures["fun"] == [4, 2, 5, 1]
    with pytest.raises(InputError, match="--answers"):
        read(text.replace("5", "7"), *flags)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--missing help=6", "no column 'help'"),
        ("--missing help_2=6,0", "write help_2=0, or put 0 first"),
        ("--answers NO,no,yes,YES", "letter case"),
        ("--answers no,yes --answers low,high", "one scale"),
    ],
)
def test_a_flag_that_would_mislead_is_refused(read, flags, message):
    with pytest.raises(InputError, match=message):
        read(RATINGS, *flags.split())


def test_a_missing_word_and_its_column_may_be_typed_as_they_look(read):
    scores = read(CODES.replace("999999", "Don’t know"), "--missing", "Help 3=don't know")
    assert scores.items["help"]["help_3"][0] is None


def test_measures_picks_columns_and_scales(read):
    scores = read(FORMS, "--measures", "Help")
    assert scores.titles["help"] == "Help"
    assert len(scores.measures) == 3 and "Left out Timestamp, Age: not asked for" in said(scores)
    assert list(read(NINE, "--measures", "help,Self validation").measures) == ["help", "self_validation"]
    with pytest.raises(InputError, match="Did you mean 'help'"):
        read(NINE, "--measures", "hlep")


@pytest.mark.parametrize(
    ("names", "numbers", "flags"),
    [
        ("1 2 3", [3, 1, 2], []),
        ("0 1 2", [3, 1, 2], []),
        ("week_2 week_4 week_10", [10, 2, 4], []),
        ("2026-01-03 2026-01-10 2026-02-02", [3, 1, 2], []),
        ("Pre post follow-up", [3, 1, 2], []),
        ("autumn winter spring", [3, 1, 2], ["--visits", "Autumn,winter,spring"]),
    ],
)
@pytest.mark.parametrize(
    "titles", ["child,condition,visit", "Participant ID,Condition,Session", "id,condition,wave"]
)
def test_visits_rise_with_time(read, names, numbers, flags, titles):
    scores = read(visited(*names.split()).replace("child,condition,visit", titles), *flags)
    assert (scores.children[2:4], scores.visits) == (["A", "B"], numbers * 4)
    assert [scores.visit_names.get(n, str(n)) for n in sorted(numbers)] == names.split()
    assert list(scores.measures) == ["help"] and "Read 4 children in 12 rows" in said(scores)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (visited("autumn", "winter", "spring"), "--visits"),
        (visited("1", "", "3"), "blank"),
        (visited("1 week", "2 months", "3 weeks"), "--visits"),
        (visited("1", "1", "2"), "line 3: 'A', line 4: 'A'"),
        (visited(*"123").replace("visit", "game"), "--visit COLUMN"),
        (visited(*"123").replace("child", "who"), "--child COLUMN"),
        (visited(*"123").replace("visit", "time"), "--visit COLUMN"),
        (visited("1", "99", "3"), "a code such as 99"),
        (NINE.replace("P3", "p1"), "line 2: 'P1', line 4: 'P1'"),
        (NINE + "".join(f"Mo,{c},3,3,3,\n" for c in CONDITIONS), "line 11: 'Mo'.*a summary.*--skip"),
    ],
    ids=range(10),
)
def test_a_child_never_counts_twice_in_silence(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("id,condition,time\n1,a,31\n2,a,45\n1,b,52\n2,b,38\n", "Some names stand in several conditions"),
        ("id,condition,session,x\n1,a,1,1\n2,a,1,2\n1,b,2,3\n2,b,2,5\n", "Some names stand in several"),
        (NINE.replace("P9", "P1"), "Some names stand in several conditions"),
        (visited(*"123").replace("child", "Who?").replace("visit", "game"), "No column names the child"),
    ],
)
def test_it_says_when_it_takes_each_row_for_another_child(read, text, note):
    scores = read(text)
    assert not scores.children and re.search(f"{note}.*--child", said(scores))


def test_flags_say_who_is_who(read):
    text = visited(*"123").replace("child", "who").replace("visit", "game")
    assert read(text, "--child", "who", "--visit", "game").visits[:3] == [3, 1, 2]
    averaged = read(text, "--child", "who", "--visit", "none")
    assert len(set(averaged.children)) == 4 and not averaged.visits
    assert not read(visited(*"123"), "--child", "none").children
    within = read(visited(*"123").replace("A,neutral,2", "A,warm,2"))
    assert within.conditions[:3] == ["neutral", "neutral", "warm"] and within.children[:3] == ["A"] * 3


def test_our_export_keeps_its_baseline(read):
    rows = [f"{c},{k if v else ''},false,false,{v},{v + 1}" for c, k in ("Aa", "Bb") for v in range(3)]
    assert read("\n".join(["child,condition,pilot,simulated,visit,help", *rows])).visits == [0, 1, 2] * 2


def test_a_row_for_each_value_is_refused(read):
    with pytest.raises(InputError, match="give each measure a column"):
        read("condition,measure,value\na,help,1\na,fun,2\nb,help,3\nb,fun,4\n")


def test_unlabelled_means_above_the_children_or_with_sds_are_named_at_once(read):
    head, *rows = anonymous(MEANS).splitlines()
    with pytest.raises(InputError, match=r"line 2: its values look like a summary.*--skip 2,3,4,"):
        read("\n".join([head, *rows[9:], *rows[:9]]))
    spreads = [f"{row.partition(',')[0]},0.3,0.4,0.2," for row in rows[9:]]
    with pytest.raises(InputError, match="--skip 12,13,14,16,17,18,"):
        read(text := "\n".join([head, *rows[:9], "Mean", *rows[9:], "SD", *spreads]))
    assert read(text, "--skip", "12,13,14,16,17,18").measures == read(NINE).measures


def test_rows_under_a_heading_of_a_summary_are_asked_about(read):
    text = anonymous(NINE) + "\nMedians\nneutral,3,3,3,\nrandom_empathic,4,4,4,\n"
    with pytest.raises(InputError, match=r"line 13: this row is under the heading 'Medians'.*--skip 13,14,"):
        read(text)


def test_rows_of_m_and_sd_are_asked_about_together(read):
    means = re.sub(r"Mean,(\w+)(.*)", r"M,\1\2\nSD,\1,0.3,0.4,0.2,", MEANS)
    with pytest.raises(InputError, match="--skip 11,12,13,14,15,16,"):
        read(means)
    assert read(means, "--skip", "11-16").measures == read(NINE).measures


def test_a_condition_written_once_for_a_block_is_to_be_filled_down(read):
    with pytest.raises(InputError, match="fill it down") as error:
        read(re.sub(r"(P[235689]),\w+", r"\1,", NINE))
    assert "--keep" not in str(error.value)


def test_ids_that_restart_in_each_condition(read):
    text = visited(*"123").replace("B,", "A,").replace("D,", "C,")
    with pytest.raises(InputError, match="--child condition,child"):
        read(text)
    assert "Read 4 children in 12 rows" in said(read(text, "--child", "condition,child"))
    one_order = "id,condition,session,x\n1,a,1,1\n2,a,1,2\n1,b,2,3\n2,b,2,5\n"
    assert not read(one_order, "--child", "condition,id").children
    assert read(one_order, "--child", "id").children == ["1", "2", "1", "2"]
    counterbalanced = one_order.replace("2,a,1", "2,a,2").replace("2,b,2", "2,b,1")
    assert read(counterbalanced).visits == [1, 2, 2, 1]


def test_leading_zeros_name_the_same_child(read):
    assert set(read(visited(*"123").replace("A,", "P1,").replace("P1", "P01", 1)).children) == {"P1", *"BCD"}


def test_a_session_for_each_row_is_no_visit(read):
    assert len(read("condition,session,x\na,1,1\na,2,2\nb,3,3\nb,4,5\n").conditions) == 4


def test_a_short_qualtrics_export(read):
    rows = csv.reader(io.StringIO((FAULTS / "qualtrics_preview.csv").read_text()))
    scores = read("\n".join(",".join(row[i] for i in (0, 2, 4, 17, 18, 19, 20)) for row in rows))
    assert helped(scores) == helped(read(RATINGS)) and len(scores.measures) == 3


@pytest.mark.parametrize("choice", ["6 - Not applicable", "0 - Don't know", "Agree, Disagree"])
def test_a_choice_that_is_no_answer_is_never_scored(read, choice):
    with pytest.raises(InputError, match=r"line 2.*--missing"):
        read(text := CODES.replace("999999", f'"{choice}"'))
    assert read(text, "--missing", f'"{choice}"').items["help"]["help_3"][0] is None


def test_numbered_columns_are_a_scale_if_they_are_ratings_or_asked_for(read):
    assert list(read(RATINGS.replace("3,4,2", "3.5,4.5,2.5")).items) == ["help"]
    sliders = re.sub(r",(\d)", r",\g<1>0", RATINGS)
    assert re.search("Measures: help_1 .*, help_2 .*, help_3", said(read(sliders)))
    assert list(read(sliders, "--measures", "help").items) == ["help"]
    assert list(read(re.sub(r"(?m)(\d)$", r"\1,\1", RATINGS).replace("_3,3", "_3,help")).items) == [
        "help_items"
    ]


def test_a_scale_with_no_middle_answer_says_so(read):
    text = "condition,fun\na,Agree\na,Disagree\nb,Strongly agree\nb,Agree\n"
    assert read(text).measures["fun"] == [4, 2, 5, 4] and "Nobody chose the middle" in said(read(text))
    short = read("condition,fun\na,SD\na,N\nb,SA\nb,D\n", "--answers", "SD,D,N,A,SA")
    assert short.measures["fun"] == [1, 3, 5, 2]


def test_answers_is_advised_for_words_alone(read):
    notes = said(read("condition,x,often,right\na,1,Never,85%\na,2,Always,5%\nb,3,Never,9%\nb,4,Often,7%\n"))
    assert "often: text. To score" in notes and notes.endswith("right: not plain numbers.")


def test_a_slip_on_two_rows_and_numbered_conditions(read):
    with pytest.raises(InputError, match=r"'nuetral' looks like a slip.*--skip 2,3,"):
        read(NINE.replace("neutral", "nuetral", 2))
    assert "2 in condition 1, 1 in condition 2" in said(read("condition,x\n1,1\n1,2\n2,3\n"))


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        ("Not at all/2/4/Very much", "Not at all,Very much"),
        ("Disagree/Agree/Agree/So-so", "So-so"),
        ("Discordo/Concordo/Concordo muito/Concordo totalmente", ""),
    ],
)
def test_a_scale_is_scored_whole_or_not_at_all(read, cells, answers):
    text = "condition,fun\na,{}\na,{}\nb,{}\nb,{}\n".format(*cells.split("/"))
    with pytest.raises(InputError, match="List every point of the scale once in --answers"):
        read(text, "--answers", answers)
    listed = list(dict.fromkeys(cells.split("/")))
    scores = read(text, "--answers", ",".join(listed))
    assert scores.measures["fun"] == [listed.index(cell) + 1 for cell in cells.split("/")]
    assert f"{listed[-1]} = {len(listed)}" in said(scores)


@pytest.mark.parametrize("title", ["help_2r", "help_2_rev", "Help_2 (R)", "help_2_recoded"])
def test_a_reversed_item_stays_in_its_scale_once(read, title):
    assert helped(read(RATINGS.replace("help_2", title))) == helped(read(RATINGS))
    both = re.sub(r"(?m)(\d)$", r"\1,\1", RATINGS).replace("_3,3", f"_3,{title}")
    with pytest.raises(InputError, match=r"both help_2 and help_2.*--measures"):
        read(both)
    assert len(read(both, "--measures", f"help_1,{title},help_3").items["help"]) == 3


def test_the_top_of_a_scale_of_seven_needs_no_six_below_it(read):
    assert read(CODES.replace("999999", "7")).items["help"]["help_3"][0] == 7


def test_lines_to_skip_are_checked(read):
    assert "400" not in said(read(NINE, "--skip", "400"))
    for lines in ("5-3", "1-999999", "last"):
        with pytest.raises(InputError, match="--skip takes up to 1,000 lines"):
            read(NINE, "--skip", lines)


def test_redcaps_records_and_events(read):
    scores = read(visited(*"123").replace("child", "record_id").replace("visit", "redcap_event_name"))
    assert "Read 4 children in 12 rows" in said(scores)


def test_the_report_says_that_a_tables_first_visit_counts(cli, tmp_path):
    (path := tmp_path / "t.csv").write_text(visited("baseline", "mid", "post"))
    assert "her mean over all her visits" in " ".join(cli("analyse", path).split())
