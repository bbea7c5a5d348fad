@"%~dp0..\program\python.exe" -P -m accessible_cards %*
