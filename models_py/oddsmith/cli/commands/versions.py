import json
from typing import Any

import click

import oddsmith
from oddsmith.cli.options import json_option, model_options
from oddsmith.cli.printing import print_table
from oddsmith.common.defaults import SCORECARDS

_SHOWN = ("version", "state", "created_at", "origin", "method", "rows", "auc", "test_auc")


@click.command("versions")
@click.option(
    "--compare",
    nargs=2,
    type=click.IntRange(1),
    metavar="A B",
    help="Show what changed from A to B.",
)
@json_option
@model_options
def command(compare: tuple[int, int] | None, as_json: bool, name: str, db: str) -> None:
    """List a model's versions, or compare two."""
    entries = _records(oddsmith.versions(name, db=db))
    result: dict[str, list[dict[str, Any]]] = {"versions": entries}
    if compare:
        pair = [oddsmith.load(name, version=version, db=db) for version in compare]
        result["versions"] = [entry for entry in entries if entry["version"] in compare]
        result["spec"] = _spec_changes(*(json.loads(model.fit["spec"]) for model in pair))
        if all(model.fit["method"] in SCORECARDS for model in pair):
            bins = _records(oddsmith.compare_versions(*compare, name=name, db=db))
            result["bins"] = [row for row in bins if row["change"] != "same"]
    if as_json:
        click.echo(json.dumps(result if compare else entries, indent=2, default=str))
        return

    for entry in entries:
        entry["state"] = (
            "pinned" if entry["pinned_by"] else "current" if entry["is_current"] else ""
        )
        entry["created_at"] = str(entry["created_at"] or "")
    print_table(result.pop("versions"), [*_SHOWN, "data_fingerprint"])
    for rows in filter(None, result.values()):
        click.echo()
        print_table(rows, [key for key in rows[0] if any(row[key] is not None for row in rows)])


def _records(frame: Any) -> list[dict[str, Any]]:
    """Rows with None for NULL, and whole numbers as such."""
    return list(frame.convert_dtypes().to_dict("records"))


def _spec_changes(before: dict[str, Any], after: dict[str, Any]) -> list[dict[str, Any]]:
    def shown(spec: dict[str, Any], key: str) -> str:
        return json.dumps(spec[key], ensure_ascii=False) if key in spec else "(default)"

    return [
        {"key": key, "before": shown(before, key), "after": shown(after, key)}
        for key in before | after
        if before.get(key) != after.get(key)
    ]
