{% macro spark__identifier(name) %}
    {{ return("`" ~ name | replace("`", "``") ~ "`") }}
{% endmacro %}
