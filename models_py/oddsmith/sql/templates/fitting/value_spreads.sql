{# For each of `columns` of one type, by `request`: how the rows with an outcome share its values. #}
{% macro value_spreads(relation, columns, kind, outcome) %}
    {% set values = [] %}
    {% for column in oddsmith._identifiers(columns) %}
        {% if kind == "integer" %} {% do values.append(column) %}
        {% elif kind == "number" %}
            {% do values.append(oddsmith._finite(oddsmith._as_number(column))) %}
        {% else %} {% do values.append("nullif(" ~ oddsmith.as_text(column) ~ ", '')") %}
        {% endif %}
    {% endfor %}
    {% set number = oddsmith._as_number("x" if kind in ("integer", "number") else "0") %}
    with
        counted as (
            select
                request,
                x,
                {{ number }} as amount,
                {{ oddsmith._as_number("count(*)") }} as all_rows,
                {{ oddsmith._as_number("case when x is not null then count(*) end") }} as members,
                {{ oddsmith._as_number("case when x is not null then sum(outcome) end") }} as bads
            from
                (
                    select {{ oddsmith._stacked_values(values) }}, {{ outcome }} as outcome
                    from {{ oddsmith._unaliased(relation) }} as source
                ) as stacked
            where outcome is not null
            group by request, x
        )

    select
        request,
        count(x) as distinct_values,
        sum(members) as filled_rows,
        sum(case when x is null then all_rows end) as missing_rows,
        max(members) as largest,
        sum(case when members < 10 then members end) as scattered_rows,
        sum(bads) as bads,
        sum(bads * (members - bads) / members) as mixed,
        count(case when amount <> {{ oddsmith._round_down("amount") }} then 1 end) as fractions,
        max(amount) - min(amount) + 1 as span,
        {{ oddsmith._ratio("sum(amount * bads)", "sum(bads)") }}
        - {{ oddsmith._ratio("sum(amount * (members - bads))", "sum(members - bads)") }} as shift
    from counted
    group by request
{% endmacro %}
