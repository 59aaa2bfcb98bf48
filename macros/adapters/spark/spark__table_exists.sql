{# Spark has no information schema, and fails when asked for the tables of an unknown schema. #}
{% macro spark__table_exists(database, schema, name) %}
    {% if schema and schema | lower not in oddsmith._spark_schemas(database) %}
        {{ return(false) }}
    {% endif %}
    {% set place = oddsmith._identifiers([database, schema] | select | list) | join(".") %}
    {% set pattern = oddsmith._text(modules.re.sub("[^A-Za-z0-9_]", "*", name)) %}
    {% set found = oddsmith._fetch("show tables " ~ ("in " ~ place if schema else "") ~ " like " ~ pattern) %}
    {# A temporary view is listed in every schema, but is in none. #}
    {% set found = found | rejectattr("istemporary") if schema else found %}
    {{ return(name | lower in found | map(attribute="tablename") | map("lower") | list) }}
{% endmacro %}
