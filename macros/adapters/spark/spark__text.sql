{# A backslash starts an escape, and Spark replaces ${name} by a setting even inside quotes. #}
{% macro spark__text(value) %}
    {{ return("'" ~ value | replace("\\", "\\\\") | replace("'", "\\'") | replace("${", "\\u0024{") ~ "'") }}
{% endmacro %}
