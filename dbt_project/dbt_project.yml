# Named after the package, so that its macros are `oddsmith.*` here without `dbt deps`.
name: oddsmith
version: "0.1.0"
config-version: 2
profile: oddsmith

macro-paths: ["../macros", "macros"]

flags:
  send_anonymous_usage_stats: false

models:
  oddsmith:
    +materialized: table
