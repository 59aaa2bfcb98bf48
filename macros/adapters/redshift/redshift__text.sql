{# A backslash always starts an escape. #}
{% macro redshift__text(value) %}
    {{ return("'" ~ value | replace("\\", "\\\\") | replace("'", "''") ~ "'") }}
{% endmacro %}
