name: oddsmith
version: "0.1.0"
config-version: 2
require-dbt-version: ">=1.11.0"

macro-paths: ["macros"]
# tests/ holds pytest files, not dbt tests.
test-paths: []

on-run-start: "{{ oddsmith._check_materializations() }}"
models:
  oddsmith:
    # The hook is the package's only node. Where every model can be built, it is left out.
    +enabled: "{{ (target.type not in ('duckdb', 'spark')) | as_bool }}"

flags:
  send_anonymous_usage_stats: false
