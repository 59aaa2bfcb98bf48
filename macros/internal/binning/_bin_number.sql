{# The position of the row's bin, counted from 0. #}
{% macro _bin_number(input, bins) %}
    {% set kind = oddsmith._type_name("byte") if bins | length <= 256 else "integer" %}
    {# DuckDB fills a narrow column faster, while for the others each cast is more to plan. #}
    {% set form = "cast(%d as " ~ kind ~ ")" if target.type == "duckdb" and kind != "integer" else "%d" %}
    {% set numbers = [] %}
    {% for bin in bins %} {% do numbers.append(form % loop.index0) %} {% endfor %}
    {{ return("cast(" ~ oddsmith._bin_case(input, bins, numbers) ~ " as " ~ kind ~ ")") }}
{% endmacro %}
