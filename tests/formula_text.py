"""Work out a printed formula as a user's program would, with none of the product's code."""

import re
from fractions import Fraction
from math import comb

FORMULA = re.compile(r"(C\(\d+,\d+\)|[\d+\-*/^() ])+")


def worked_out(formula):
    assert FORMULA.fullmatch(formula), formula
    python = re.sub(r"C\(\d+,\d+\)|\d+", r"Fraction(\g<0>)", formula).replace("^", "**")
    return eval(python, {"C": comb, "Fraction": Fraction})
