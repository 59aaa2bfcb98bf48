{# An aggregate that sizes a column's grid. The whole range could overflow. Never 0 or NULL. #}
{% macro _half_range(value) %}
    {% set x = oddsmith._finite(value) %}
    {{ return("coalesce(nullif(max(" ~ x ~ ") / 2 - min(" ~ x ~ ") / 2, 0), nullif(abs(max(" ~ x ~ ")), 0), 1)") }}
{% endmacro %}
