{# One scan serves all requests. A union would be a stage, with code of its own, for each. #}
{% macro spark__value_counts(relation, requests, weight) %}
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
                posexplode(
                    array(
                        {% for request in requests %}
                            {{ oddsmith.as_number(oddsmith.ordinary_value(request.input, request.special)) }}
                            {{ "," if not loop.last }}
                        {% endfor %}
                    )
                ) as (request, x)
            from {{ relation }} as source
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
