import sys

from accessible_cards.cli import main

if __name__ == "__main__":
    sys.exit(main())
