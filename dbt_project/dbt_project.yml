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
    # A case study is built only on request: --vars '{study: german, data: FOLDER}' --select studies
    studies:
      german:
        +enabled: "{{ var('study', '') == 'german' }}"
      hmeq:
        +enabled: "{{ var('study', '') == 'hmeq' }}"
      taiwan:
        +enabled: "{{ var('study', '') == 'taiwan' }}"

seeds:
  oddsmith:
    studies:
      german_test_rows:
        +enabled: "{{ var('study', '') == 'german' }}"
