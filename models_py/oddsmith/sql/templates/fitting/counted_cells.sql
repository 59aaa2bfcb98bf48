{# The rows of `value_counts`. `numbers` selects `request` and `x`, and `zooms` is by request. #}
{% macro counted_cells(relation, numbers, zooms, weight, outcome) %}
    select
        {{ "request" if zooms | length > 1 else zooms | first ~ " as request" }},
        min(x) as least_value,
        max(x) as greatest_value,
        count(*) as row_count,
        {{ oddsmith._as_number("count(*)" if weight is none else "sum(weight)") }} as weight,
        {{ oddsmith._as_number("sum(outcome)" if weight is none else "sum(weight * outcome)") }}
        as bads
    from
        (
            select *, 256 * ln(abs(x) + 1e-300) + 200000.5 as place
            from
                (
                    select
                        {{ numbers }},
                        {{ oddsmith._row_weight(weight) }} as weight,
                        {{ outcome }} as outcome
                    from {{ oddsmith._unaliased(relation) }} as source
                ) as numbers
        ) as placed
    group by
        {% if zooms | length > 1 %} request, {% endif %}
        case when x < 0 then -1 else 1 end * {{ oddsmith._round_down("place") }}
    {% for request, zoom in zooms.items() if zoom %}
            {{ ", case" if loop.first }}
        when
            request = {{ request }}
            and x between {{ oddsmith._number(zoom.start) }} and {{ oddsmith._number(zoom.end) }}
        then
            {{ oddsmith._round_down("x / " ~ oddsmith._number(zoom.step)) }} {{ "end" if loop.last }}
    {% endfor %}
{% endmacro %}
