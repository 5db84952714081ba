"""`python -m cardodds` is the `cardodds` command."""

import sys

from cardodds.cli import main

if __name__ == "__main__":
    sys.exit(main())
