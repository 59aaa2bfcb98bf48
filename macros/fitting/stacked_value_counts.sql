{#
    `value_counts` in one scan, for engines that would read whole rows again for each request.
    Their `stacked_values` selects a row of `request`, from 0, and `x` for each value.
#}
{% macro stacked_value_counts(relation, requests, weight) %}
    {% set values = [] %}
    {% for request in requests %}
        {% do values.append(oddsmith.as_number(oddsmith.ordinary_value(request.input, request.special))) %}
    {% endfor %}
    select
        request,
        min(x) as least_value,
        max(x) as greatest_value,
        count(*) as row_count,
        {{ oddsmith.as_number("count(*)" if weight is none else "sum(weight)") }} as weight
    from
        (
            select
                {{ oddsmith.row_weight(weight) }} as weight,
                {{ adapter.dispatch("stacked_values", "oddsmith")(values) }}
            from {{ oddsmith.unaliased(relation) }} as source
        ) as numbers
    group by
        request,
        case when x < 0 then -1 else 1 end
        * {{ oddsmith.round_down("256 * ln(abs(x) + 1e-300) + 200000.5") }}
        {% if requests | selectattr("zoom") | list %}
            ,
            case
                {% for request in requests %}
                    {% if request.zoom %}
                        when
                            request = {{ loop.index0 }}
                            and x
                            between {{ oddsmith.number(request.zoom.start) }}
                            and {{ oddsmith.number(request.zoom.end) }}
                        then {{ oddsmith.round_down("x / " ~ oddsmith.number(request.zoom.step)) }}
                    {% endif %}
                {% endfor %}
            end
        {% endif %}
{% endmacro %}

{# dbt looks for a default while it parses, on any engine. #}
{% macro default__stacked_values(values) %}
    {{ oddsmith.only_on(["postgres", "spark"], "stacked_value_counts") }}
{% endmacro %}
