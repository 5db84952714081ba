"""A formula's text and its value agree."""

from fractions import Fraction

import numpy as np
import pytest
from formula_text import worked_out
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds.explain.cases import Case, Factor
from cardodds.explain.formulas import Negative, Sum, choose, exactly, less, power, product, whole

small = st.integers(1, 6)
numbers = st.one_of(
    st.builds(whole, small),
    st.builds(choose, st.integers(6, 52), small),
    st.builds(exactly, st.builds(Fraction, small, small)),
)


def combined(parts):
    terms = st.lists(parts | st.builds(Negative, parts), min_size=2, max_size=3)
    return st.one_of(
        st.builds(power, parts, st.integers(1, 3)),
        st.builds(product, st.lists(parts, max_size=3)),
        st.builds(Sum, terms.map(tuple)),
    )


factors = st.builds(Factor, st.recursive(numbers, combined, max_leaves=6), st.just("ways"))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.lists(factors, max_size=3),
    st.sampled_from([1, -1]),
    st.none() | factors.filter(lambda factor: factor.ways.value != 0),
)
def test_the_text_of_any_case_works_out_to_its_value(factors, sign, over):
    case = Case("any", tuple(factors), sign, over)
    assert worked_out(case.formula) == case.value


@pytest.mark.parametrize(
    ("formula", "text", "latex", "value"),
    [
        (power(choose(4, 2), 2), "C(4,2)^2", r"\binom{4}{2}^{2}", 36),
        (less(choose(13, 5), 10), "(C(13,5) - 10)", r"\left(\binom{13}{5} - 10\right)", 1277),
        (product([choose(9, 1), exactly(Fraction(1, 3))]), "9 * (1/3)", r"9 \times \frac{1}{3}", 3),
        (product([]), "1", "1", 1),
    ],
)
def test_known_formulas(formula, text, latex, value):
    assert (formula.text, formula.latex, formula.value) == (text, latex, value)


def test_counts_from_arrays_do_not_overflow():
    assert power(whole(np.int64(2**62)), np.int64(2)).value == 2**124
