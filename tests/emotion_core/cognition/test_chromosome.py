import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_core.cognition import Chromosome, CognitionError

FIRST_WOMAN = [0, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 1]
KID, ADULT, ELDER = (Chromosome([(0, 1, 1), age]) for age in [(1, 0, 0), (1, 1, 0), (0, 1, 0)])
genes = st.lists(st.integers(0, 1), min_size=12, max_size=12).map(Chromosome.from_genes)


def test_the_papers_first_woman_is_a_person_an_adult_female_and_number_one():
    woman = Chromosome.from_genes(FIRST_WOMAN)
    assert woman.sequences == ((0, 1, 1), (1, 1, 0), (1,), (0, 0, 0, 0, 1))
    assert list(woman.genes) == FIRST_WOMAN


def test_the_papers_adult_lies_between_kid_and_elder():
    assert ADULT.distance(KID, 2) == ADULT.distance(ELDER, 2) == pytest.approx(1 / 3)
    assert KID.distance(ELDER, 2) == pytest.approx(2 / 3)


def test_the_papers_person_is_nearer_an_animal_than_an_object():
    thing, animal, person = (Chromosome([kind]) for kind in [(1, 0, 0), (0, 1, 0), (0, 1, 1)])
    assert person.distances(animal) == pytest.approx((1 / 3,))
    assert person.distances(thing) == (1,)


def test_similar_at_a_level_is_not_similar_up_to_it():
    woman = Chromosome.from_genes(FIRST_WOMAN)
    girl = Chromosome.from_genes([0, 1, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1])
    assert woman.is_similar_up_to(girl, 1)
    assert woman.is_similar_at(girl, 3)
    assert not woman.is_similar_up_to(girl, 3)


def test_an_earlier_sequence_outweighs_all_later_ones():
    woman = Chromosome.from_genes(FIRST_WOMAN)
    animal = Chromosome.from_genes([0, 1, 0, *FIRST_WOMAN[3:]])
    stranger = Chromosome.from_genes([0, 1, 1, *(1 - gene for gene in FIRST_WOMAN[3:])])
    assert woman.closest([animal, stranger]) == stranger


@given(genes, genes, genes)
def test_the_distance_is_a_metric_at_each_level(a, b, c):
    assert a.distances(b) == b.distances(a)
    assert (not any(a.distances(b))) == (a == b)
    for level in range(1, 5):
        assert a.distance(c, level) <= a.distance(b, level) + b.distance(c, level) + 1e-12


@pytest.mark.parametrize(
    "bad",
    [
        lambda: Chromosome([]),
        lambda: Chromosome([(2,)]),
        lambda: Chromosome([(float("nan"),)]),
        lambda: Chromosome.from_genes([0, 1]),
        lambda: KID.distance(ADULT, 0),
        lambda: KID.distances(Chromosome([(1,)])),
        lambda: KID.closest([]),
    ],
)
def test_bad_input_is_refused(bad):
    with pytest.raises(CognitionError):
        bad()
