{# Asks the catalog, because dbt's cache of relations does not know the side tables. #}
{% macro _table_exists(relation, suffix=none) %}
    {% set name = relation.identifier ~ ("_" ~ suffix if suffix else "") %}
    {{ return(adapter.dispatch("table_exists", "oddsmith")(relation.database, relation.schema, name)) }}
{% endmacro %}

{% macro default__table_exists(database, schema, name) %}
    {% set sql %}
        select table_name
        from information_schema.tables
        where
            lower(table_catalog) = lower({{ oddsmith._text(database) if database else "current_database()" }})
            and lower(table_schema) = lower({{ oddsmith._text(schema) if schema else "current_schema()" }})
            and lower(table_name) = lower({{ oddsmith._text(name) }})
    {% endset %}
    {{ return(oddsmith._fetch(sql) | length > 0) }}
{% endmacro %}
