import pytest

from boteco.core.errors import NotFound
from boteco_client.state.navigation import find_club_code, find_table_code


@pytest.mark.parametrize(
    "typed",
    [
        "código: ACD EFH JKM",
        "codigo acd-efh-jkm!",
        "ac de fh jk m",
        "Type the ACD EFH JKM now",
        "*ACDEFHJKM* (mesa da Ana, 20h)",
        "_ACD\u00a0EFH\u00a0JKM_",
        "\u200eACDEFHJKM\n",
        "Ana tá te chamando pra jogar Fodinha na mesa “XXX YYY WWW”: https://b.test/t/ACDEFHJKM.",
    ],
)
def test_a_tables_code_is_found_in_whatever_is_pasted(typed):
    assert (find_table_code(typed), find_club_code(typed)) == ("ACDEFHJKM", None)


@pytest.mark.parametrize("typed", ["clube: ACD EFH JKM NPQ", "Vem! https://b.test/c/acdefhjkmnpq"])
def test_a_clubs_code_is_not_taken_for_a_tables(typed):
    assert find_club_code(typed) == "ACDEFHJKMNPQ"
    with pytest.raises(NotFound):
        find_table_code(typed)


@pytest.mark.parametrize("typed", ["", "código: ACD EFH", "ACDEFHJKMN", "código: ACD EFH JK0"])
def test_part_of_a_code_finds_nothing(typed):
    assert find_club_code(typed) is None
    with pytest.raises(NotFound):
        find_table_code(typed)
