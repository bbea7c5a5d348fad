"""Adds a folder to the user's PATH, or takes it off. The installer runs this: NSIS would cut a long PATH short.

python user_path.py add|remove FOLDER
"""

import sys


def changed(path: str, action: str, folder: str) -> str:
    """Every other entry stays exactly as it was written."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if entry.rstrip("\\").casefold() != folder.casefold()]
    if action == "remove":
        return ";".join(others)
    return path if others != entries else ";".join([*entries, folder])


if sys.platform == "win32" and __name__ == "__main__":
    import winreg

    with winreg.CreateKeyEx(winreg.HKEY_CURRENT_USER, "Environment", access=winreg.KEY_READ | winreg.KEY_WRITE) as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        winreg.SetValueEx(key, "Path", 0, kind, changed(old, *sys.argv[1:]))
