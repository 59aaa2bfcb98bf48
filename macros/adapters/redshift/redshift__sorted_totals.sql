{# A frame counts rows here, never ties. No weight is negative, so the last of the ties has the greatest sum. #}
{% macro redshift__sorted_totals(rows, by, columns, ties, distinct) %}
    {% set peers = "over (partition by " ~ by.prefix ~ "risk)" %}
    {% set window = by.partition ~ " order by risk" %}
    select *
    from
        (
            select
                summed.*
                {% for column in columns %}
                    ,
                    {{ oddsmith._as_number("max(" ~ column ~ "_to_here) " ~ peers) }}
                    as {{ column }}_so_far,
                    {{ oddsmith._as_number("sum(" ~ column ~ ") " ~ peers) }} as {{ column }}_tied
                {% endfor %},
                row_number() {{ peers }} as place_in_ties
            from
                (
                    select
                        unranked.*
                        {% for column in columns %}
                            ,
                            sum({{ column }}) over (
                                {{ window }} rows unbounded preceding
                            ) as {{ column }}_to_here
                        {% endfor %}
                    from {{ rows }} as unranked
                ) as summed
        ) as running
    {% if distinct %} where place_in_ties = 1 {% endif %}
{% endmacro %}
