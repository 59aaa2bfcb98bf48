{# VALUES cannot stand for a table. #}
{% macro redshift__select_rows(names, lines) %}
    {% set named = [zip(lines[0], names) | map("join", " as ")] + lines[1:] %}
    {{ return("(select " ~ named | map("join", ", ") | join("\nunion all select ") ~ ") as listed") }}
{% endmacro %}
