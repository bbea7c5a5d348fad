"""The folder that holds saves, results, settings and the error log."""

import os
from pathlib import Path


def home_folder() -> Path:
    """Where everything is kept. It may not exist yet."""
    if chosen := os.environ.get("ACCESSIBLE_CARDS_HOME", "").strip().strip('"'):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)
    import platformdirs

    return platformdirs.user_data_path("accessible-cards", appauthor=False)
