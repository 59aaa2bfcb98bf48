{# Every table and view of a database, by default the current one. #}
{% macro database_tables(database=none, views=true) %}
    select table_schema, table_name
    from information_schema.tables
    where
        table_catalog = {{ oddsmith._text(database) if database else "current_database()" }}
        and table_schema not in ('information_schema', 'pg_catalog')
        {% if not views %} and table_type = 'BASE TABLE' {% endif %}
    order by table_schema, table_name
{% endmacro %}
