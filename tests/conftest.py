import os
import signal

from hypothesis import settings

os.environ.setdefault("OMP_NUM_THREADS", "1")
# A shell starts a background job with Ctrl-C ignored, and the commands that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.serving", "tests.browsing", "tests.app.commands"]
