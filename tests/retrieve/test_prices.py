import pytest

from alfred.retrieve.prices import unsaid_tax, with_currencies
from tests.support.drafting import notes
from tests.support.networks import NETWORKS

ROW = "Item: Kiln firing | Shelves: 2 | Price: 6.5 | Hours: 9.30"


@pytest.mark.parametrize(
    ("heading", "elsewhere", "price"),
    [
        ("Firing", "We take a £20 deposit.", "£6.50"),
        ("Firing (USD)", "We take a £20 deposit.", "$6.50"),
        ("Firing", "The deposit is £20, or €25.", "6.5"),
        ("Firing", "We take a deposit.", "6.5"),
    ],
)
def test_only_a_price_takes_a_currency_and_only_one_that_is_beyond_doubt(heading, elsewhere, price):
    (row,) = with_currencies(notes(heading, ROW), notes("Terms", elsewhere), NETWORKS.matcher)
    assert row.text == ROW.replace("6.5", price)


@pytest.mark.parametrize(
    ("source", "tax"),
    [
        ("Item: Firing | Price: £65 | VAT: plus 20%", "VAT"),
        ("Item: Firing | Price ex. VAT: £65", "VAT"),
        ("A firing is $65 + GST.", "GST"),
        ("Prices (before tax): Item: Firing | Price: $65", "tax"),
        ("Item: Firing | Price: £65 | VAT: incl 20%", ""),
        ("Item: Firing | Price inc VAT: £65", ""),
        ("A firing is £65 plus taxi fare.", ""),
    ],
)
def test_a_tax_on_top_is_found_as_price_lists_write_it(source, tax):
    assert unsaid_tax([source], "It is 65.") == tax


@pytest.mark.parametrize("reply", ["It is £65 plus VAT.", "It is £78 with tax.", "It is £78. 65 + 20% = 78"])
def test_a_tax_that_the_reply_accounts_for_is_not_added_again(reply):
    assert not unsaid_tax(["Item: Firing | Price: £65 | VAT: plus 20%"], reply)


def test_a_total_is_not_called_net_where_one_of_its_prices_includes_the_tax():
    assert not unsaid_tax(["A firing is £65 plus VAT.", "Clay is £9 including VAT."], "It comes to £74.")
