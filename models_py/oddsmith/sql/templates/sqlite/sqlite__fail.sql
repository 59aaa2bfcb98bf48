{# SQLite cannot raise, but its error for a bad JSON path quotes the text. #}
{% macro sqlite__fail(message) %} {{ return("json_extract('{}', " ~ message ~ ")") }} {% endmacro %}
