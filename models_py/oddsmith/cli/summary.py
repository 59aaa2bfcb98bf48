"""The summary of a stored model."""

from typing import TYPE_CHECKING

import click

from oddsmith.cli.printing import cell, print_table

if TYPE_CHECKING:
    from oddsmith.model import Model


def print_summary(model: "Model", db: str) -> None:
    fit = model.fit
    click.echo(f'Stored "{model.name}" version {fit["version"]} ({fit["method"]}) in {db}\n')

    points: dict[str, list[int]] = {}
    for row in model.tables[""].to_pylist():
        if row["rows"] and row["points"] is not None:
            points.setdefault(row["feature"], []).append(row["points"])
    features = model.tables["features"].to_pylist()
    kept = sorted((row for row in features if row["kept"]), key=lambda row: -(row["iv"] or 0))
    for row in kept:
        own = points.get(row["feature"]) if row["iv"] is not None else None
        row["bins"], row["points"] = (
            (len(own), f"{min(own)} to {max(own)}") if own else (None, None)
        )
    if kept:
        print_table(kept, ["feature", "kind", "bins", "iv", "points"])
        click.echo()

    left_out: dict[str, list[str]] = {}
    for row in features:
        if not row["kept"]:
            left_out.setdefault(row["reason"], []).append(cell(row["feature"]))
    for reason, names in left_out.items():
        click.echo(f"Left out ({reason}): {', '.join(names)}")
    for note in model.notes:
        click.echo(f"Note: {cell(note)}")
    if left_out or model.notes:
        click.echo()

    for row in model.tables["metrics"].to_pylist():
        click.echo(
            f"AUC {cell(row['auc']) or 'undefined'} {row['sample']} (KS {cell(row['ks'])}; "
            f"{row['rows']:,.0f} rows, {row['events']:,.0f} bad)"
        )
