{# The file behind the current database; NULL when it is in memory. #}
{% macro database_path() %}
    select path from duckdb_databases() where database_name = current_database()
{% endmacro %}
