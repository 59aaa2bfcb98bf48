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
    # Run as: oddsmith dbt build --target spark
    spark:
      type: spark
      method: session
      host: unused
      schema: oddsmith_demo
      threads: 1
      server_side_parameters:
        spark.sql.session.timeZone: UTC
        spark.sql.codegen.hugeMethodLimit: "8000"
