{# Asks the catalog, because dbt's cache of relations does not know the side tables. #}
{% macro table_exists(relation, suffix=none) %}
    {% set name = relation.identifier ~ ("_" ~ suffix if suffix else "") %}
    {{ return(adapter.dispatch("table_exists", "oddsmith")(relation.database, relation.schema, name)) }}
{% endmacro %}

{% macro default__table_exists(database, schema, name) %}
    {% set sql %}
        select table_name
        from information_schema.tables
        where
            lower(table_catalog) = lower({{ oddsmith.text(database) if database else "current_database()" }})
            and lower(table_schema) = lower({{ oddsmith.text(schema) if schema else "current_schema()" }})
            and lower(table_name) = lower({{ oddsmith.text(name) }})
    {% endset %}
    {{ return(oddsmith.fetch(sql) | length > 0) }}
{% endmacro %}
