"""The table of scores."""

from pathlib import Path
from statistics import mean
from typing import Any

from zhlm.evaluation.metrics import Hits
from zhlm.io.table import format_table

Row = dict[str, Any]


def row_of(path: str, name: str, score: Hits, rate: float, **more: float) -> Row:
    figures = {"precision": score.precision, "recall": score.recall, "F1": score.f1, **more}
    return {"file": Path(path).name, "system": name, **figures, "chars/s": round(rate)}


def table_of(rows: list[Row]) -> str:
    if len({row["file"] for row in rows}) > 1:
        for name in dict.fromkeys(row["system"] for row in rows):
            own = [row for row in rows if row["system"] == name]
            means = {key: type(value)(mean(row[key] for row in own)) for key, value in list(own[0].items())[2:]}
            rows = [*rows, {"file": "mean", "system": name, **means}]
    formats = {float: "{:.2f}", int: "{:,}", str: "{}"}
    return format_table(list(rows[0]), [[formats[type(cell)].format(cell) for cell in row.values()] for row in rows])
