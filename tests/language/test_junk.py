import pytest

from accessible_cards.games import every_games_vocabulary


@pytest.mark.parametrize("murmur", ["no no", "no, yes", "six makes six for twenty-nine"])
def test_what_nobody_would_mean_is_no_command(murmur):
    assert every_games_vocabulary().read(murmur) is None
