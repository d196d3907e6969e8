"""The same as `flyer solve`."""

import sys

from flyer_app.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "solve")
    sys.exit(main())
