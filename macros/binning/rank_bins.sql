{% macro rank_bins(relation, column, bins=10, weight=none) %}
    {% set kind = oddsmith._input_type(relation, column) if execute else "number" %}
    {% set value = oddsmith._input_value({"column": column, "type": kind}) %}
    select
        {{ oddsmith._text(column) }} as feature,
        cast(row_number() over (order by cut nulls last) as integer) as bin,
        'range' as kind,
        {{ oddsmith.as_text("lag(cut) over (order by cut nulls last)") }}
        as {{ oddsmith.identifier("lower") }},
        {{ oddsmith.as_text("cut") }} as {{ oddsmith.identifier("upper") }},
        {{ oddsmith.as_text("null") }} as {{ oddsmith.identifier("level") }}
    from
        (
            select cut
            from
                (
                    {{ oddsmith._rank_cuts(relation, value, bins, oddsmith._row_weight(weight)) }}
                ) as cuts
            union all
            select null
        ) as edges
{% endmacro %}
