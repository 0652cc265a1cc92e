import numpy as np
import pytest
from scipy import stats

from companion.study import statistics as st


def ratings(seed):
    """Forty children's answers to four items, with ties and gaps."""
    rng = np.random.default_rng(seed)
    conditions = np.repeat([0, 1, 2], [13, 13, 14])
    answers = np.clip(
        np.round(rng.normal(3 + 0.3 * conditions, 0.8)[:, None] + rng.normal(0, 0.7, (40, 4))), 1, 5
    )
    answers[rng.random((40, 4)) < 0.08] = np.nan
    return conditions, answers


@pytest.mark.parametrize("seed", range(5))
def test_h_u_and_alpha_agree_with_pingouin(seed, cli, tmp_path):
    pingouin, pandas = pytest.importorskip("pingouin"), pytest.importorskip("pandas")
    conditions, answers = ratings(seed)
    items = pandas.DataFrame(answers, columns=[f"help_{i}" for i in range(1, 5)])
    frame = items.assign(condition=np.array(["neutral", "random_empathic", "adaptive_empathic"])[conditions])
    frame.to_csv(tmp_path / "answers.csv")
    found = cli("analyse", tmp_path / "answers.csv", "--json")

    frame["help"] = items.mean(axis=1).where(items.count(axis=1) >= 2)
    for name, ours in (found["measures"] | found["scales"]).items():
        _, df, h, p = pingouin.kruskal(frame, dv=name, between="condition").iloc[0]
        assert ours["kruskal"] == pytest.approx({"H": h, "df": df, "p": p})
        assert len(ours["pairs"]) == 3
        for pair in ours["pairs"]:
            u, _, p, *_ = pingouin.mwu(*(frame[frame.condition == pair[side]][name] for side in "ab")).iloc[0]
            assert (pair["U"], pair["p"]) == pytest.approx((u, p))
    assert found["scales"]["help"]["cronbach_alpha"] == pytest.approx(pingouin.cronbach_alpha(items)[0])


@pytest.mark.parametrize(
    ("u", "others", "r"), [(33, 13, -0.53), (34, 14, -0.56), (108, 27, -0.32), (106, 27, -0.32)]
)
def test_the_papers_u_gives_its_r(u, others, r):
    beaten = [u // 13 + (i < u % 13) for i in range(13)]  # by each neutral child
    pair = st.mann_whitney(
        "neutral", [n - 0.5 + i / 100 for i, n in enumerate(beaten)], "empathic", range(others)
    )
    assert u == pair.U
    assert pair.r == pytest.approx(r, abs=0.02 if u == 33 else 0.035)  # the paper's ties are unknown


def test_z_is_corrected_for_ties_alone():
    a, b = [1, 2, 2, 3, 3, 3], [3, 3, 4, 4, 5]
    p = stats.mannwhitneyu(a, b, use_continuity=False, method="asymptotic").pvalue
    assert st.mann_whitney("a", a, "b", b).r == pytest.approx(stats.norm.ppf(p / 2) / 11**0.5)
    assert st.mann_whitney("b", b, "a", a).r == -st.mann_whitney("a", a, "b", b).r


def test_what_cannot_be_tested_is_never_nan():
    assert st.kruskal_wallis([[3, 3], [3]]) == st.Kruskal(0, 1, 1)
    assert st.kruskal_wallis([[1, 2]]) == st.Kruskal(None, 0, None)
    assert st.mann_whitney("a", [3, 3], "b", [3]) == st.Pair("a", "b", 1, 1, 0, 0, 3)
    assert st.kolmogorov_smirnov([0.1] * 9) is None
    for answers in ([], [[1], [2]], [[3, 3], [3, 3]], [[1, None], [None, 2], [3, 3]]):
        assert st.cronbach_alpha(answers) is None


def test_lilliefors_matches_its_critical_value():
    # At n = 30, a D of 0.159 has p = 0.05.
    assert (st._lilliefors_null(30) > 0.159 * 30**0.5).mean() == pytest.approx(0.05, abs=0.015)
    skewed = st.kolmogorov_smirnov([5] * 20 + [4] * 6 + [1, 2, 3, 3])
    assert max(skewed.p, skewed.p_lilliefors) < 0.01
