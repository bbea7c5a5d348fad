"""The folders that hold saves, results, settings, the error log and downloads."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

# All that releases before files were private could leave, with their drafts.
_ONCE_OPEN = (
    "settings.ini settings.ini.*.tmp settings.lock results.jsonl results.jsonl.*.tmp results.lock "
    "phones.json phones.json.*.tmp voices.safetensors voices.safetensors.*.tmp errors.log errors.old.log "
    "saves/*.jsonl saves/*.jsonl.*.tmp saves/*.lock saves/finished/*.jsonl saves/damaged/*.jsonl*"
)


def home_folder() -> Path:
    """Where everything is kept. It may not exist yet."""
    if chosen := os.environ.get("ACCESSIBLE_CARDS_HOME", "").strip().strip('"'):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)
    return _usual_home()


def _usual_home() -> Path:
    import platformdirs

    return platformdirs.user_data_path("accessible-cards", appauthor=False)


def cache_folder() -> Path:
    """Where downloads, and what is made of them, are kept. It may not exist yet."""
    import platformdirs

    return platformdirs.user_cache_path("accessible-cards", appauthor=False)


def make_private() -> None:
    """Shuts other accounts out of what is already kept. A chosen folder may have other uses, so only files change."""
    if sys.platform == "win32":
        return
    home = home_folder()
    paths = [cache_folder(), *([home] if home == _usual_home() else [])]
    for pattern in _ONCE_OPEN.split():
        with suppress(OSError):
            paths += home.glob(pattern)
    for path in paths:
        # The disk may be read-only, or have no permissions.
        with suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & ~0o077)
