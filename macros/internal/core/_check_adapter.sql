{# Another adapter would take some other's SQL, which may run there and mean something else. #}
{% macro _check_adapter() %}
    {% if dbt_version is defined %}
        {% do oddsmith._only_on(
            ["duckdb", "postgres", "spark", "trino", "bigquery", "snowflake", "databricks", "redshift"],
            "oddsmith", "For SQLite or SQL Server, see `oddsmith export --dialect`.",
        ) %}
    {% endif %}
{% endmacro %}
