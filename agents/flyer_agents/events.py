"""A run's metrics as a TensorBoard event file."""

import io
import time
from collections.abc import Iterable
from pathlib import Path

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

from flyer_agents.run_folder import Metrics
from flyer_env.files import write_atomically


def start(file: Path, rows: Iterable[Metrics]) -> None:
    """Begin the file again, which drops whatever a killed run logged after its last checkpoint."""
    write_atomically(file, _records([Event(wall_time=time.time(), file_version="brain.Event:2"), *map(_event, rows)]))


def append(file: Path, row: Metrics) -> None:
    with file.open("ab") as events:
        events.write(_records([_event(row)]))


def _event(row: Metrics) -> Event:
    values = [{"tag": name, "simple_value": value} for name, value in row.items() if name != "steps"]
    return Event(wall_time=time.time(), step=int(row["steps"]), summary={"value": values})


def _records(events: Iterable[Event]) -> bytes:
    content = io.BytesIO()
    writer = RecordWriter(content)
    for event in events:
        writer.write(event.SerializeToString())
    return content.getvalue()
