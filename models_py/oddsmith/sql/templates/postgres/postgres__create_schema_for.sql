{# Even with IF NOT EXISTS, creating a schema needs a privilege that few users have. #}
{% macro postgres__create_schema_for(table) %}
    {% set found = oddsmith._fetch("select 1 as found from pg_namespace where nspname = " ~ oddsmith._text(table.schema)) %}
    {{ return("select 1" if found else "create schema if not exists " ~ oddsmith.identifier(table.schema)) }}
{% endmacro %}
