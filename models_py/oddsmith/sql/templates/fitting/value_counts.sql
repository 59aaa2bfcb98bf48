{#
    Histograms that do not depend on row order or engine: 256 cells for each factor of e, each
    with the least and greatest value in it. A request's `special` values count as NULL, and its
    `zoom` divides the cells from `start` to `end` further, in equal steps.
#}
{% macro value_counts(relation, requests, weight, outcome) %}
    {% set values = [] %}
    {% for request in requests %}
        {% do values.append(oddsmith._as_number(oddsmith._ordinary_value(request.input, request.special))) %}
    {% endfor %}
    {% set zooms = requests | map(attribute="zoom") | list %}
    {{ return(adapter.dispatch("value_counts", "oddsmith")(relation, values, zooms, weight, outcome)) }}
{% endmacro %}

{# One scan for all. A union would read whole rows, or generate code, again for each value. #}
{% macro default__value_counts(relation, values, zooms, weight, outcome) %}
    {% set by_request = dict(zip(range(zooms | length), zooms)) %}
    {{ oddsmith.counted_cells(relation, oddsmith._stacked_values(values), by_request, weight, outcome) }}
{% endmacro %}

{% macro duckdb__value_counts(relation, values, zooms, weight, outcome) %}
    {% for value, zoom in zip(values, zooms) %}
        {% set column = loop.index0 ~ " as request, " ~ value ~ " as x" %}
        {{ oddsmith.counted_cells(relation, column, {loop.index0: zoom}, weight, outcome) }}
        {% if not loop.last %}
            union all
        {% endif %}
    {% endfor %}
{% endmacro %}
