{# dbt-trino cuts a query at semicolons, and takes a backslash for an escape as it looks for them. #}
{% macro trino__text(value) %}
    {% set text = "'" ~ value | replace("'", "''") ~ "'" %}
    {{ return("U&" ~ text | replace("\\", "\\005C") if "\\" in value else text) }}
{% endmacro %}
