"""The options that select and validate, and the printing of what they find."""

from typing import TYPE_CHECKING

import click

from oddsmith.cli.options import together
from oddsmith.cli.printing import cell, print_table

if TYPE_CHECKING:
    from oddsmith.model.model import Model

selection_options = together(
    click.option("--select", help="Choose among the features by aic, bic or lasso."),
    click.option("--stepwise", help="For aic and bic: backward (the default), forward or both."),
    click.option("--min-iv", type=float, help="Leave out features with a lower IV."),
    click.option("--max-correlation", type=float, help="Of two more alike, keep the stronger."),
    click.option("--diagnostics", multiple=True, help="vif or deletions. May be repeated."),
    click.option("--folds", "cross_validation", type=int, help="Cross-validate in so many folds."),
    click.option("--coefficients", is_flag=True, help="Print the coefficient table."),
)


def print_findings(model: "Model", coefficients: bool) -> None:
    def rows(suffix: str) -> list[dict]:
        return model.tables[suffix].to_pylist() if suffix in model.tables else []

    for row in rows("cross_validation"):
        if row["metric"] == "auc":
            click.echo(
                f"AUC {cell(row['mean'])} cross-validated "
                f"(standard error {cell(row['std_error'])}; {row['folds']} folds)"
            )
    marked = [row for row in rows("lasso_path") if row["chosen"] or row["is_min"] or row["is_1se"]]
    sections = {
        "Steps": rows("steps"),
        "Lasso": marked,
        "Coefficients": rows("coefficients") if coefficients else [],
        "Variance inflation": rows("vif"),
        "Single-term deletions": rows("deletions"),
    }
    for title, table in sections.items():
        if table:
            click.echo(f"\n{title}")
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
