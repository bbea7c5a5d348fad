"""The folders that hold saves, results, settings, the error log and downloads."""

import os
from pathlib import Path


def home_folder() -> Path:
    """Where everything is kept. It may not exist yet."""
    if chosen := os.environ.get("ACCESSIBLE_CARDS_HOME", "").strip().strip('"'):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)
    import platformdirs

    return platformdirs.user_data_path("accessible-cards", appauthor=False)


def cache_folder() -> Path:
    """Where downloads, and what is made of them, are kept. It may not exist yet."""
    import platformdirs

    return platformdirs.user_cache_path("accessible-cards", appauthor=False)
