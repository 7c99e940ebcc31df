"""Reads decant's numbers for the oracles beside this file."""

from fractions import Fraction


def exact(text):
    """A number as decant writes one: 1.5, 3/23 or 0.1(6)."""
    fixed, _, repeating = text.rstrip(")").partition("(")
    value = abs(Fraction(fixed))
    if repeating:
        scale = 10 ** len(fixed.partition(".")[2])
        value += Fraction(int(repeating), (10 ** len(repeating) - 1) * scale)
    return -value if text.startswith("-") else value
