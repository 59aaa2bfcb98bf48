{# VALUES cannot stand for a table. The first struct names the fields of all. #}
{% macro bigquery__select_rows(names, lines) %}
    {% set named = [zip(lines[0], names) | map("join", " as ")] + lines[1:] %}
    {{ return("unnest([struct(" ~ named | map("join", ", ") | join("),\nstruct(") ~ ")])") }}
{% endmacro %}
