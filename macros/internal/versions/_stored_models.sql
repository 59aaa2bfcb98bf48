{# `table_schema` and `table_name` of each model's `<name>_fit` that answers to `name`, by schema. #}
{% macro _stored_models(name) %}
    {{ return(adapter.dispatch("stored_models", "oddsmith")(name)) }}
{% endmacro %}

{% macro default__stored_models(name) %}
    {% set wanted = "lower(" ~ oddsmith._text(name) ~ ")" %}
    {% set sql %}
        select table_schema, table_name
        from information_schema.columns
        where
            table_catalog = current_database()
            and column_name = 'format_version'
            and table_schema not like '%oddsmith_versions'
            and {{ wanted }} in (lower(table_name), lower(table_schema || '.' || table_name))
        order by table_schema
    {% endset %}
    {{ return(oddsmith._fetch(sql)) }}
{% endmacro %}
