{# An id as a text. A row that lacks it is known by the values of `inputs`. #}
{% macro shared_key(column, inputs) %}
    {% set id = "nullif(" ~ oddsmith._spelled(oddsmith.identifier(column)) ~ ", '')" %}
    {{ return("coalesce(" ~ id ~ ", " ~ (oddsmith._content_key(inputs, numbered=false) if inputs else "''") ~ ")") }}
{% endmacro %}
