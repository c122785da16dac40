import pytest

from alfred.errors import InputError
from alfred.text.arithmetic import worked_out


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("0.1 + 0.2", "0.3"),
        ("3 x $1,200", "3600"),
        ("15% of 240", "36"),
        ("-(2^3) / 3", "-2.66666667"),
        ("1200 + 20%", "1440"),
        ("£1,000 + 200 minus 20 percent", "960"),
        ("10% + 5%", "0.15"),
        ("100 + 10% of 50", "105"),
        ("100 + 10% + 10%", "121"),
        ("(100 - 20%) * 2", "160"),
    ],
)
def test_sums_are_exact_in_decimals(expression, result):
    assert worked_out(expression) == result


@pytest.mark.parametrize(
    "expression", ["", "abs(1)", "'a' * 3", "True + 1", "1/0", "9**9**9", "1e999", "(" * 500, "\0"]
)
def test_anything_else_is_refused(expression):
    with pytest.raises(InputError):
        worked_out(expression)
