"""Starts Apache Superset on this machine and has it draw a dashboard from a published file.

    python scripts/superset_demo.py bi.duckdb --screenshot dashboard.png

Superset and DuckDB 1.2 are installed with uv into an environment of their own. The script then
runs itself there. It fails unless every chart is drawn, and stops the server when it ends.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PACKAGES = ["apache-superset==6.1.*", "duckdb==1.2.*", "duckdb-engine==0.17.*", "playwright"]
PACKAGES += ["cachetools", "rich"]  # Superset imports these without asking for them
PACKAGES += ["flask-caching==2.3.*"]  # later releases pass its cache an argument that it refuses


def figure(column: str, aggregate: str = "MAX") -> dict[str, Any]:
    return {
        "expressionType": "SIMPLE",
        "column": {"column_name": column},
        "aggregate": aggregate,
        "label": column,
    }


def over(x: str, *columns: str, kind: str = "line", **more: Any) -> dict[str, Any]:
    metrics = [figure(column) for column in columns]
    return {"viz_type": f"echarts_timeseries_{kind}", "x_axis": x, "metrics": metrics, **more}


def table(*columns: str, **more: Any) -> dict[str, Any]:
    return {"viz_type": "table", "query_mode": "raw", "all_columns": list(columns), **more}


ROUNDED = {name: {"d3NumberFormat": ".3f"} for name in ("auc", "ks")}

# Rows of charts, each as its title, its view and its settings.
LAYOUT = [
    [
        (
            "Performance",
            "bi_performance",
            table("sample", "rows", "events", "auc", "ks", column_config=ROUNDED),
        ),
        (
            "Scores",
            "bi_score_distribution",
            over("score", "goods", "bads", kind="bar", stack="Stack", truncateXAxis=True),
        ),
        (
            "Approvals and bad rate by cutoff",
            "bi_cutoffs",
            over("cutoff", "approval_rate", "bad_rate", truncateXAxis=True, y_axis_format=".0%"),
        ),
    ],
    [
        (
            "Card",
            "bi_card",
            table("position", "feature", "bin", "points", order_by_cols=['["position", true]']),
        ),
        (
            "Predicted and observed bad rate",
            "bi_stability",
            over("period_start", "predicted_rate", "bad_rate", y_axis_format=".0%"),
        ),
        (
            "Feature drift (CSI)",
            "bi_feature_stability",
            over("period_start", "csi", groupby=["feature"], y_axis_format=".2f"),
        ),
    ],
]


def environment(folder: Path) -> Path:
    """The Python of an environment that has Superset."""
    python = folder / "bin" / "python"
    if not python.exists():
        subprocess.run(["uv", "venv", "--python", "3.11", folder], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", python, *PACKAGES], check=True)
    return python


@contextmanager
def superset(password: str) -> Iterator[str]:
    """Yields the address of a new Superset, which only this machine can reach."""
    import requests

    program = str(Path(sys.executable).with_name("superset"))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home, Path(home, "log").open("w+") as log:
        config = Path(home, "superset_config.py")
        config.write_text(f"SECRET_KEY = {secrets.token_hex()!r}\nRATELIMIT_ENABLED = False\n")
        settings = {"SUPERSET_HOME": home, "SUPERSET_CONFIG_PATH": str(config)}
        quietly: dict[str, Any] = {"env": os.environ | settings, "stdout": log, "stderr": log}
        admin = ["--username=admin", "--firstname=Demo", "--lastname=Admin"]
        admin += ["--email=admin@example.com", f"--password={password}"]
        server = None
        try:
            for step in (["db", "upgrade"], ["fab", "create-admin", *admin], ["init"]):
                subprocess.run([program, *step], check=True, **quietly)
            listening = ["run", "--host=127.0.0.1", f"--port={port}", "--with-threads"]
            server = subprocess.Popen([program, *listening], **quietly)
            address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 120
            while True:
                try:
                    requests.get(f"{address}/health", timeout=30).raise_for_status()
                    break
                except requests.ConnectionError:
                    if time.monotonic() > deadline or server.poll() is not None:
                        raise
                    time.sleep(0.5)
            yield address
        except Exception:
            print(Path(log.name).read_text()[-3000:], file=sys.stderr)
            raise
        finally:
            if server:
                server.terminate()
                server.wait()


class Api:
    def __init__(self, address: str, password: str) -> None:
        import requests

        self.address, self.session = address, requests.Session()
        login = {"username": "admin", "password": password, "provider": "db"}
        token = self.call("POST", "security/login", login)["access_token"]
        self.session.headers["Authorization"] = f"Bearer {token}"
        self.session.headers["X-CSRFToken"] = self.call("GET", "security/csrf_token/")["result"]

    def call(self, method: str, path: str, body: Any = None) -> Any:
        response = self.session.request(method, f"{self.address}/api/v1/{path}", json=body)
        if not response.ok:
            raise RuntimeError(f"{method} {path}: {response.text}")
        return response.json()

    def create(self, kind: str, **fields: Any) -> int:
        return int(self.call("POST", f"{kind}/", fields)["id"])


def build_dashboard(api: Api, published: Path, model: str) -> int:
    database = api.create(
        "database",
        database_name="oddsmith",
        sqlalchemy_uri=f"duckdb:///{published}",
        extra=json.dumps({"engine_params": {"connect_args": {"read_only": True}}}),
    )
    dashboard = api.create("dashboard", dashboard_title=f"Scorecard: {model}", published=True)
    only_this = {"expressionType": "SIMPLE", "clause": "WHERE", "subject": "model"}
    shared = {"adhoc_filters": [only_this | {"operator": "==", "comparator": model}]}
    places: dict[str, Any] = {"DASHBOARD_VERSION_KEY": "v2"}

    def place(key: str, kind: str, parent: str | None, **meta: Any) -> None:
        places[key] = {"id": key, "type": kind, "children": [], "meta": meta}
        if parent:
            places[parent]["children"].append(key)

    place("ROOT_ID", "ROOT", None)
    place("GRID_ID", "GRID", "ROOT_ID")
    for number, row in enumerate(LAYOUT):
        place(f"ROW-{number}", "ROW", "GRID_ID", background="BACKGROUND_TRANSPARENT")
        for title, view, settings in row:
            dataset = api.create("dataset", database=database, schema="main", table_name=view)
            chart = api.create(
                "chart",
                slice_name=title,
                viz_type=settings["viz_type"],
                datasource_id=dataset,
                datasource_type="table",
                dashboards=[dashboard],
                params=json.dumps(settings | shared | {"row_limit": 10_000}),
            )
            place(f"CHART-{chart}", "CHART", f"ROW-{number}", chartId=chart, width=4, height=48)
    api.call("PUT", f"dashboard/{dashboard}", {"position_json": json.dumps(places)})
    return dashboard


def draw(address: str, password: str, dashboard: int, screenshot: Path) -> None:
    from playwright.sync_api import expect, sync_playwright

    kinds = [settings["viz_type"] for row in LAYOUT for _, _, settings in row]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1600, "height": 1000}, locale="en-US")
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith(f"{address}/"), lambda route: route.abort())
        page.goto(f"{address}/login/")
        page.fill("#username", "admin")
        page.fill("#password", password)
        page.press("#password", "Enter")
        page.wait_for_url("**/welcome/**")
        page.goto(f"{address}/superset/dashboard/{dashboard}/")
        try:
            tables = kinds.count("table")
            for drawn, count in (("canvas", len(kinds) - tables), ("tbody:has(td)", tables)):
                charts = page.locator(".chart-container").filter(has=page.locator(drawn))
                expect(charts).to_have_count(count, timeout=90_000)
            page.wait_for_timeout(2000)  # the charts are animated
        finally:
            page.screenshot(path=screenshot)
    print(f"Superset drew {len(kinds)} charts. The picture is {screenshot}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("published", type=Path, help="a file from `oddsmith publish`")
    parser.add_argument("--model", default="loan_card")
    parser.add_argument("--screenshot", type=Path, default=Path("dashboard.png"))
    parser.add_argument("--environment", type=Path, default=Path(".venv-superset"))
    parser.add_argument("--serve", action="store_true", help="keep Superset running until Enter")
    given = parser.parse_args()
    if not given.published.is_file():
        parser.error(f"there is no file {given.published}")
    if not shutil.which("chromium"):
        parser.error("chromium is not on PATH")
    if Path(sys.prefix).resolve() != given.environment.resolve():
        python = environment(given.environment.absolute())
        os.execv(python, [python, *sys.argv])

    password = secrets.token_urlsafe()
    with superset(password) as address:
        dashboard = build_dashboard(Api(address, password), given.published.resolve(), given.model)
        draw(address, password, dashboard, given.screenshot)
        if given.serve:
            input(f"Log in at {address} as admin, with {password}. Press Enter to stop.")


if __name__ == "__main__":
    main()
