{# DuckDB only. The kind and comment of each table, view and macro in one schema. #}
{% macro catalog_comments(database, schema) %}
    select name, kind, comment
    from
        (
            select database_name, schema_name, table_name as name, 'table' as kind, comment
            from duckdb_tables()
            union all
            select database_name, schema_name, view_name, 'view', comment
            from duckdb_views()
            where not internal
            union all
            select database_name, schema_name, function_name, 'macro table', comment
            from duckdb_functions()
            where not internal
        ) as entries
    where
        database_name = {{ oddsmith._text(database) if database else "current_database()" }}
        and lower(schema_name)
        = lower({{ oddsmith._text(schema) if schema else "current_schema()" }})
{% endmacro %}
