{% macro bigquery__identifier(name) %}
    {{ return("`" ~ name | replace("\\", "\\\\") | replace("`", "\\`") ~ "`") }}
{% endmacro %}
