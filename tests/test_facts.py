"""Many tests lean on these, so they must not be easy to please."""

import pytest

from tests.support.facts import asks, mentions, numbers_in

SAID = "Tom lays a ten. Minus 5, not 15. Twenty-five for Annie."


def test_facts_are_found_in_order_and_in_any_case():
    assert mentions(SAID, "Tom", "Ten", "minus 5", 15)
    assert numbers_in(SAID) == [-5, 15]


@pytest.mark.parametrize("facts", [["Ann"], [5], [1], ["five"], ["twenty"], ["ten", "Tom"], ["Tom", "Tom"]])
def test_a_fact_that_is_only_nearly_there_is_not_found(facts):
    assert not mentions(SAID, *facts)


def test_a_statement_is_no_question():
    assert asks("Was that eight?", "eight")
    assert not asks("Eight.", "eight")
