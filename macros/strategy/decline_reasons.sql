{% macro decline_reasons(relation, reasons=4, worded=false, weight=none) %}
    {% set places = range(1, oddsmith._whole_number("reasons", reasons, 1, 20) + 1) %}
    {% set fields = {"reason": "", "code": "_code", "wording": "_text"} if worded else {"reason": ""} %}
    with
        declined as (
            select decided.*, {{ oddsmith._row_weight(weight) }} as oddsmith_members
            from {{ oddsmith._unaliased(relation) }} as decided
            where decision = 'decline'
        ),

        {# A decline without any reason is listed too, under NULL. #}
        given as (
            {% for place in places %}
                select
                    {% for name, suffix in fields.items() %}
                        {{ oddsmith.as_text("reason_" ~ place ~ suffix) }} as {{ name }},
                    {% endfor %}
                    oddsmith_members as members,
                    {{ "oddsmith_members" if loop.first else 0 }} as firsts
                from
                    declined
                    {{ "where reason_" ~ place ~ " is not null" if not loop.first }}
                    {{ "union all" if not loop.last }}
            {% endfor %}
        )

    select
        {{ fields | join(", ") }},
        {{ oddsmith._as_count("sum(members)", weight) }} as declines,
        {{ oddsmith._ratio("sum(members)", "sum(sum(firsts)) over ()") }} as share,
        {{ oddsmith._as_count("sum(firsts)", weight) }} as as_first_reason
    from given
    group by {{ fields | join(", ") }}
    order by declines desc, {{ fields | join(", ") }}
{% endmacro %}
