"""The same as `flyer train`."""

import sys

from flyer_app.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
