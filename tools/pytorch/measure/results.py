"""The output folder. Rows are appended one by one, so whatever stops a run, the next one carries on from there."""

import csv
import json
from pathlib import Path

from measure.suite import Shape, Suite


class InputError(Exception):
    """The user's flags or output folder cannot be used."""


def claim_folder(folder: Path, method: dict[str, object]) -> None:
    """Records how the rows are measured, which the CSV formats cannot say, and refuses to mix two methods."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "method.json"
    if not path.exists():
        if any(folder.glob("*.csv")):
            raise InputError(f"{folder} holds CSV files that this script did not write; choose another --output")
        path.write_text(json.dumps(method, indent=2) + "\n")
    try:
        earlier = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}); choose another --output") from error
    for key, value in method.items():
        if earlier.get(key) != value:
            raise InputError(f"{folder} was measured with {key} {earlier.get(key)}, not {value}; use another --output")


class Table:
    def __init__(self, folder: Path, suite: Suite) -> None:
        self.suite, self.path = suite, folder / f"{suite.name}.csv"
        self.header = [*suite.columns, suite.time_column, *(["notes"] if suite.notes else [])]

    def text(self) -> str:
        return self.path.read_text(encoding="utf-8-sig") if self.path.exists() else ""

    def missing(self, shapes: list[Shape]) -> list[Shape]:
        header, *rows = list(csv.reader(self.text().splitlines())) or [self.header]
        if header != self.header:
            raise InputError(f"{self.path} does not start with {','.join(self.header)}; use another --output")
        done = {tuple(row[: len(self.suite.columns)]) for row in rows if len(row) == len(header)}
        return [shape for shape in shapes if tuple(map(str, shape)) not in done]

    def append(self, shape: Shape, time_s: float) -> None:
        earlier = self.text()
        with self.path.open("a", newline="", encoding="utf-8") as file:
            writer = csv.writer(file, lineterminator="\n")
            if not earlier:
                writer.writerow(self.header)
            elif not earlier.endswith("\n"):  # as some editors save it
                file.write("\n")
            notes = [self.suite.notes] if self.suite.notes else []
            writer.writerow([*shape, f"{time_s * self.suite.units_per_s:.3f}", *notes])
