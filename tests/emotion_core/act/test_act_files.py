import pytest

from emotion_core.act import ActError, parse_dictionary, parse_equations

EQUATIONS = "Z000000  -0.30  0.10  1\nZ100100   0.50  -0.25  0\n"
WORDS = "term,E,P,A,E2,P2,A2\nagree_with,1.5,1,-0.5,2.5,2,0.5\nshun,-2,0.5,-1,-3,0.5,-1\n"


@pytest.mark.parametrize(
    "text",
    [
        EQUATIONS,
        "\ufeff" + EQUATIONS.replace("\n", "\r\n\r\n").lower(),
        "Emotion equations, 1978\n// a remark\n" + EQUATIONS.replace("-", "−"),
        "Z000000,-0.30,0.10,1\n,,,\nZ100100,.5,-2.5e-1,0,\n",
        "term;E;P;A\nZ000000;-0,30;0,10;1\nZ100100;0,5;-0,25;0\n",
        'Z000000,"-0,30","0,10",1\nZ100100,"0,5","-0,25",0\n',
        '"","V1","V2","V3","V4"\n"1","Z000000",-0.3,0.1,1\n"2","Z100100",0.5,-0.25,0\n',
    ],
)
def test_equations_as_people_save_them(text):
    equations = parse_equations(text)
    assert equations.codes == ("Z000000", "Z100100")
    assert equations.coefficients.tolist() == [[-0.3, 0.1, 1], [0.5, -0.25, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no equations"),
        (WORDS, "line 2.*code"),
        (EQUATIONS[1:].replace("  1\n", " 1.0\n"), "line 1.*code"),
        (EQUATIONS + "Z010000 1 2", "line 3.*2 coefficients"),
        (EQUATIONS + "Z010000 1 2 nan", "line 3.*'nan'"),
        (EQUATIONS + "Z010000 1 2 41", "line 3.*between"),
        (EQUATIONS + "Z000000 1 2 3", "line 3.*twice"),
        (EQUATIONS + "Z010000000 1 2 3", "line 3.*9 flags"),
        (EQUATIONS + "010000 1 2 3", "line 3.*code"),
        ("Z000000000000" + " 0" * 12, "settings"),
    ],
)
def test_bad_equations_name_the_line_and_cause(text, cause):
    with pytest.raises(ActError, match=cause):
        parse_equations(text)


@pytest.mark.parametrize(
    "text",
    [
        WORDS,
        "My ratings\n\n" + WORDS.replace(",", ";").replace(".", ",").upper(),
        WORDS.replace(",", "\t").replace("\n", "\r\n"),
        "agree with, 1.5, 1, -0.5, 2.5, 2, 0.5, 10 111111111 000\n"
        "shun, -2, .5, -1, -3, .5, -1, 01 000000000 000",
        "A2,P2,E2,A,P,E,term\n0.5,2,2.5,-0.5,1,1.5,agree with\n-1,0.5,-3,-1,0.5,-2,shun\n",
        "term,year,group,E,P,A\nagree_with,2015,male,1.5,1,-0.5\nagree_with,2015,female,2.5,2,0.5\n"
        "agree_with,2015,all,2,1.5,0\nshun,2015,all,-2.5,0.5,-1\n",
    ],
)
def test_dictionaries_as_people_save_them(text):
    assert dict(parse_dictionary(text)) == {"agree with": (2, 1.5, 0), "shun": (-2.5, 0.5, -1)}
    assert parse_dictionary(text, "male")["Agree_With"] == (1.5, 1, -0.5)
    assert parse_dictionary(text, "female")["agree with"] == (2.5, 2, 0.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no terms"),
        (WORDS + "hug,1,2\n", "line 4"),
        (WORDS.replace("A2\n", "A2\nhug,,,,,,\n"), "line 2"),
        (WORDS + "hug,1,2,NA,1,2,3\n", "line 4.*'NA'"),
        (WORDS + "hug,1,2,15,1,2,3\n", "line 4.*'15'"),
        ("E,P,A\n1,2,3\n", "line 2.*missing"),
        ("10 100000000 000, 1, 2, 3, 1, 2, 3, hug", "term must come before"),
        (WORDS + ",1,2,3,1,2,3\n", "line 4.*missing"),
        (WORDS.replace("A2\n", "A2\nhug,NA,NA,NA,NA,NA,NA\n"), "line 2.*'NA'"),
    ],
)
def test_bad_dictionaries_name_the_line_and_cause(text, cause):
    with pytest.raises(ActError, match=cause):
        parse_dictionary(text)


def test_a_term_with_two_ratings_is_not_guessed():
    assert list(parse_dictionary("bat,1,0,0\nBat,-1,0,0\nhug,3,0,0\nhug,3,0,0")) == [
        "bat (1)",
        "bat (2)",
        "hug",
    ]


def test_nearest_labels_come_in_order_and_a_typo_gets_a_suggestion():
    words = parse_dictionary("hug,3,0,0\nshun,-1,0,0\nnudge,0,0,2")
    assert words.nearest((0, 0, 0), 2) == [("shun", 1), ("nudge", 2)]
    with pytest.raises(KeyError, match="did you mean 'nudge'"):
        words["nugde"]


def test_every_published_file_loads_whole(data):
    paths = [path for path in (data / "act").iterdir() if path.suffix in (".dat", ".csv")]
    assert paths
    for path in paths:
        text = path.read_text()
        rows = parse_equations(text).codes if text.startswith("Z") else parse_dictionary(text)
        assert len(rows) == len(text.strip().splitlines()) - (path.suffix == ".csv"), path.name


@pytest.mark.parametrize(
    "text",
    [
        "term,mean_E,mean_P,mean_A,sd_E,sd_P,sd_A\nhelp,2,1,0.3,0.5,0.6,0.7",
        "term,Good,Good (SD),Strong,Strong (SD),Lively,Lively (SD)\nhelp,2,0.5,1,0.6,0.3,0.7",
    ],
)
def test_standard_deviations_are_not_taken_for_womens_ratings(text):
    assert tuple(parse_dictionary(text)["help"]) == (2, 1, 0.3)
