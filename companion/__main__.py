"""`python -m companion` is `chess-buddy`."""

import sys

from companion.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
