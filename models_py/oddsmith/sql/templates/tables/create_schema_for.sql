{% macro create_schema_for(table) %}
    {{ return(adapter.dispatch("create_schema_for", "oddsmith")(table)) }}
{% endmacro %}

{% macro default__create_schema_for(table) %}
    {{ return("create schema if not exists " ~ oddsmith._identifiers([table.database, table.schema] | select | list) | join(".")) }}
{% endmacro %}
