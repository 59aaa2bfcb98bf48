name: oddsmith
version: "0.1.0"
config-version: 2
require-dbt-version: ">=1.11.0"

macro-paths: ["macros"]
# tests/ holds pytest files, not dbt tests.
test-paths: []

flags:
  send_anonymous_usage_stats: false
