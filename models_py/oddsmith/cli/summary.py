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

    for name, card in model.segments.items():
        click.echo(f"Segment {cell(name)}")
        has_left_out = _print_features(card)
        for row in card.rows("metrics")[-1:]:
            click.echo("\n" * has_left_out + _figures(card, row) + "\n")
    has_left_out = not model.segments and _print_features(model)
    print_remarks(model)
    if has_left_out or model.notes or model.checked.findings:
        click.echo()

    for row in model.rows("metrics"):
        click.echo(_figures(model, row))
    if fit.get("oob_error") is not None:
        click.echo(f"Out-of-bag error {cell(fit['oob_error'])}")


def _print_features(model: "Model") -> bool:
    """Returns whether any column was left out."""
    features = model.rows("features")
    kept = [row for row in features if row["kept"]]
    if kept:
        (_print_card if model.is_scorecard else _print_challenger)(model, kept)
        click.echo()

    left_out: dict[str, list[str]] = {}
    for row in features:
        if not row["kept"]:
            left_out.setdefault(row["reason"], []).append(cell(row["feature"]))
    for reason, names in left_out.items():
        click.echo(f"Left out ({reason}): {', '.join(names)}")
    return bool(left_out)


def _figures(model: "Model", row: dict[str, Any]) -> str:
    if model.is_fraction:
        is_exposure = model.fit["weight"] and model.spec.weight_type == "exposure"
        return (
            f"R squared {cell(row['r_squared']) or 'undefined'} {row['sample']} "
            f"(RMSE {cell(row['rmse'])}; mean {cell(row['mean_target'])} on {row['rows']:,.0f} "
            f"{'of exposure' if is_exposure else 'rows'})"
        )
    rows = "account-months" if model.is_hazard else "rows"
    return (
        f"AUC {cell(row['auc']) or 'undefined'} {row['sample']} (KS {cell(row['ks'])}; "
        f"{row['rows']:,.0f} {rows}, {row['events']:,.0f} bad)"
    )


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
        rules = sorted(model.rows("rules"), key=lambda row: -row["rows"])
        click.echo()
        print_table(rules[:RULES_SHOWN], ["rows", "probability", "rule"])
        if len(rules) > RULES_SHOWN:
            click.echo(f"All {len(rules):,} rules are in the table {cell(model.name)}_rules.")


def print_diagnostics(model: "Model", coefficients: bool) -> None:
    for row in model.rows("cross_validation"):
        if name := {"auc": "AUC", "r_squared": "R squared"}.get(row["metric"]):
            click.echo(
                f"{name} {cell(row['mean'])} cross-validated "
                f"(standard error {cell(row['std_error'])}; {row['folds']} folds)"
            )
    for segment, card in model.segments.items() or [("", model)]:
        _print_tables(card, coefficients, f", segment {cell(segment)}" * bool(segment))


def _print_tables(model: "Model", coefficients: bool, whose: str) -> None:
    marked = [
        row for row in model.rows("lasso_path") if row["chosen"] or row["is_min"] or row["is_1se"]
    ]
    sections = {
        "Steps": model.rows("steps"),
        "Lasso": marked,
        "Coefficients": model.rows("coefficients") if coefficients else [],
        "Variance inflation": model.rows("vif"),
        "Single-term deletions": model.rows("deletions"),
    }
    for title, table in sections.items():
        if table:
            click.echo(f"\n{title}{whose}")
            shown = [name for name in table[0] if name != "note"]
            if title == "Coefficients":
                shown = ["term", "estimate", "std_error", "z", "p_value", "odds_ratio"]
            print_table(table, shown)
            _print_notes(table, shown[0])


def _print_notes(table: list[dict], label: str) -> None:
    noted: dict[str, list[str]] = {}
    for row in table:
        for note in filter(None, (row.get("note") or "").split("; ")):
            noted.setdefault(note, []).append(cell(row[label]))
    for note, names in noted.items():
        where = "" if len(names) == len(table) else f" ({', '.join(names)})"
        click.echo(f"Note{where}: {cell(note)}")
