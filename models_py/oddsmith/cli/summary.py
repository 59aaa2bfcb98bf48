"""The summary of a stored model."""

from typing import TYPE_CHECKING, Any

import click

from oddsmith.cli.printing import cell, print_table

if TYPE_CHECKING:
    from oddsmith.model.model import Model

RULES_SHOWN = 10


def print_summary(model: "Model", db: str) -> None:
    from oddsmith.engines.address import shown

    fit = model.fit
    click.echo(f'Stored "{model.name}" version {fit["version"]} ({fit["method"]}) in {shown(db)}\n')

    features = model.tables["features"].to_pylist()
    kept = [row for row in features if row["kept"]]
    if kept:
        (_print_card if "points" in model.tables[""].column_names else _print_challenger)(
            model, kept
        )
        click.echo()

    left_out: dict[str, list[str]] = {}
    for row in features:
        if not row["kept"]:
            left_out.setdefault(row["reason"], []).append(cell(row["feature"]))
    for reason, names in left_out.items():
        click.echo(f"Left out ({reason}): {', '.join(names)}")
    print_remarks(model)
    if left_out or model.notes or model.checked.findings:
        click.echo()

    for row in model.tables["metrics"].to_pylist():
        click.echo(
            f"AUC {cell(row['auc']) or 'undefined'} {row['sample']} (KS {cell(row['ks'])}; "
            f"{row['rows']:,.0f} rows, {row['events']:,.0f} bad)"
        )
    if fit.get("oob_error") is not None:
        click.echo(f"Out-of-bag error {cell(fit['oob_error'])}")


def print_remarks(model: "Model") -> None:
    for note in model.notes:
        click.echo(f"Note: {cell(note)}")
    for line in model.checked.in_brief():
        click.echo(cell(line))


def _print_card(model: "Model", kept: list[dict[str, Any]]) -> None:
    points: dict[str, list[int]] = {}
    for row in model.tables[""].to_pylist():
        if row["rows"] and row["points"] is not None:
            points.setdefault(row["feature"], []).append(row["points"])
    for row in kept:
        own = points.get(row["feature"]) if row["iv"] is not None else None
        row["bins"], row["points"] = (
            (len(own), f"{min(own)} to {max(own)}") if own else (None, None)
        )
    kept.sort(key=lambda row: -(row["iv"] or 0))
    print_table(kept, ["feature", "kind", "bins", "iv", "points"])


def _print_challenger(model: "Model", kept: list[dict[str, Any]]) -> None:
    kept.sort(key=lambda row: -row["importance"])
    print_table(kept, ["feature", "kind", "iv", "importance"])
    if "rules" in model.tables:
        rules = sorted(model.tables["rules"].to_pylist(), key=lambda row: -row["rows"])
        click.echo()
        print_table(rules[:RULES_SHOWN], ["rows", "probability", "rule"])
        if len(rules) > RULES_SHOWN:
            click.echo(f"All {len(rules):,} rules are in the table {cell(model.name)}_rules.")
