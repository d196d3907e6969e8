"""The same as `flyer train`."""

import sys

from flyer_app.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "train")
    sys.exit(main())
