"""Accessible Cards: six family card games that need no eyes.

Only the names in `__all__` are public. Every module inside the package may change between releases.
"""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from accessible_cards.api import CardTable

__all__ = ["CardTable"]

# Or onnxruntime keeps a device identifier and reports to Microsoft. It reads this once, as it loads, and this file
# runs before any other of the game's, in every process.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> object:
    # Imported late, so that the speech and voice workers start without loading the games.
    if name == "CardTable":
        from accessible_cards.api import CardTable

        return CardTable
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
