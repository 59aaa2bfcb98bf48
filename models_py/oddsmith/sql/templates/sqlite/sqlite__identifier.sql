{# In double quotes, the name of a column that is not there would be taken for text. #}
{% macro sqlite__identifier(name) %}
    {{ return("`" ~ name | replace("`", "``") ~ "`") }}
{% endmacro %}
