import shutil
from pathlib import Path

from accessible_cards.ui.phone.memory import Memory


def test_version_one_of_the_remembered_phones_still_opens(cards_home):
    shutil.copy(Path(__file__).parents[1] / "fixtures/phones-1/phones.json", cards_home)
    memory = Memory()
    assert (memory.phone_of("Zoë"), memory.seated_in("a-game"), memory.take_trouble()) == ("0" * 64, ["Zoë"], "")
