{# `running_totals` by one sort of each group, which suits any engine when the rows are few. #}
{% macro _sorted_totals(rows, by, columns, ties=false, distinct=false) %}
    {{ return(adapter.dispatch("sorted_totals", "oddsmith")(rows, by, columns, ties, distinct)) }}
{% endmacro %}

{% macro default__sorted_totals(rows, by, columns, ties, distinct) %}
    {% set window = by.partition ~ " order by risk" %}
    {% set peers = window ~ " range between current row and current row" %}
    select *
    from
        (
            select
                unranked.*
                {% for column in columns %}
                    ,
                    {{ oddsmith._as_number("sum(" ~ column ~ ") over (" ~ window ~ ")") }}
                    as {{ column }}_so_far
                    {% if ties %}
                        ,
                        {{ oddsmith._as_number("sum(" ~ column ~ ") over (" ~ peers ~ ")") }}
                        as {{ column }}_tied
                    {% endif %}
                {% endfor %}
                {% if distinct %}
                    , row_number() over ({{ window }}) = rank() over ({{ window }}) as first_of_ties
                {% endif %}
            from {{ rows }} as unranked
        ) as running
    {% if distinct %} where first_of_ties {% endif %}
{% endmacro %}
