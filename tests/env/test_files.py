import os
import threading

import pytest

from flyer_env.files import write_atomically


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, "picks")
        assert reader.read() == b"picks"
    assert pipe.is_fifo()


def test_a_link_still_points_at_the_new_file(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_text("old")
    link.symlink_to(file)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert file.read_text() == "new"


def test_a_failed_write_into_a_pipe_names_it(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    threading.Thread(target=lambda: pipe.open("rb").close()).start()
    with pytest.raises(BrokenPipeError) as failure:
        write_atomically(pipe, bytes(1 << 22))
    assert failure.value.filename == str(pipe)


def test_a_file_keeps_its_mode(tmp_path):
    (file := tmp_path / "private").write_text("old")
    file.chmod(0o600)
    write_atomically(file, "new")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o600)
