oddsmith:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ODDSMITH_DB', 'oddsmith_demo.duckdb') }}"
      threads: 1
      config_options:
        # BI drivers ship DuckDB 1.x, which cannot open the default format of 2.0.
        storage_compatibility_version: v1.0.0
