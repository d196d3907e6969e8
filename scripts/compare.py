"""An agent's mixes beside the equilibrium's. The same as `flyer evaluate`."""

import sys

from flyer_app.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "evaluate")
    sys.exit(main())
