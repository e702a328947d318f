"""Reads a recording with Python's mcap, checks each message against its schema, and prints what it found."""

import json
import sys
from collections import Counter
from pathlib import Path

from jsonschema import Draft7Validator
from mcap.exceptions import EndOfFile
from mcap.reader import NonSeekingReader, SeekingReader


def main(path: Path, *, indexed: bool) -> None:
    counts: Counter[str] = Counter()
    cut = False
    with path.open("rb") as stream:
        reader = (SeekingReader if indexed else NonSeekingReader)(stream, validate_crcs=True)
        try:
            for schema, channel, message in reader.iter_messages(log_time_order=indexed):
                assert schema is not None
                Draft7Validator(json.loads(schema.data)).validate(json.loads(message.data))
                counts[channel.topic] += 1
        except EndOfFile:
            cut = True
        summary = reader.get_summary() if indexed else None
    stated = summary.statistics.message_count if summary and summary.statistics else None
    print(json.dumps({"counts": counts, "stated": stated, "cut": cut}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), indexed=sys.argv[2] == "indexed")
