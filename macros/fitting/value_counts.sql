{#
    Histograms that do not depend on row order or engine: 256 cells for each factor of e, each
    with the least and greatest value in it. A request's `special` values count as NULL, and its
    `zoom` divides the cells from `start` to `end` further, in equal steps.
#}
{% macro value_counts(relation, requests, weight=none) %}
    {{ return(adapter.dispatch("value_counts", "oddsmith")(relation, requests, weight)) }}
{% endmacro %}

{% macro default__value_counts(relation, requests, weight) %}
    {% for request in requests %}
        select
            {{ loop.index0 }} as request,
            min(x) as least_value,
            max(x) as greatest_value,
            count(*) as row_count,
            {{ oddsmith.as_number("count(*)" if weight is none else "sum(weight)") }} as weight
        from
            (
                select
                    {{ oddsmith.as_number(oddsmith.ordinary_value(request.input, request.special)) }}
                    as x,
                    {{ oddsmith.row_weight(weight) }} as weight
                from {{ oddsmith.unaliased(relation) }} as source
            ) as numbers
        group by
            case when x < 0 then -1 else 1 end * floor(256 * ln(abs(x) + 1e-300) + 200000.5)
            {% if request.zoom %}
                ,
                case
                    when
                        x
                        between {{ oddsmith.number(request.zoom.start) }}
                        and {{ oddsmith.number(request.zoom.end) }}
                    then floor(x / {{ oddsmith.number(request.zoom.step) }})
                end
            {% endif %}
        {% if not loop.last %}
            union all
        {% endif %}
    {% endfor %}
{% endmacro %}
