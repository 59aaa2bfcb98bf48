{#
    A window over a whole group would sort it in one task. Here equal risks are merged and put in
    narrow cells, 1,024 for each factor of e. Each cell is sorted apart, and starts from the sum
    of the cells below it.
#}
{% macro spark__running_totals(rows, by, columns, ties, distinct, merged) %}
    {% set cell = "sign(risk) * floor(1024 * ln(least(abs(risk), 1e300) + 1e-300) + 750000)" %}
    {% set below = by.partition ~ " order by cell nulls last rows between unbounded preceding and 1 preceding" %}
    with
        oddsmith_risks as (
            select
                {{ by.prefix }} risk,
                {{ cell }} as cell
                {% for column in columns %}
                    , {{ oddsmith._as_number("sum(" ~ column ~ ")") }} as {{ column }}_tied
                {% endfor %}
            from {{ rows }} as unranked
            group by {{ by.prefix }} risk
        ),

        oddsmith_cells as (
            select
                {{ by.prefix }} cell
                {% for column in columns %}
                    ,
                    sum({{ oddsmith._as_number("sum(" ~ column ~ ")") }}) over (
                        {{ below }}
                    ) as {{ column }}_below
                {% endfor %}
            from (select *, {{ cell }} as cell from {{ rows }} as unranked) as placed
            group by {{ by.prefix }} cell
        ),

        oddsmith_within as (
            select
                *
                {% for column in columns %}
                    ,
                    sum({{ column }}_tied) over (
                        partition by {{ by.prefix }} cell order by risk rows unbounded preceding
                    ) as {{ column }}_within
                {% endfor %}
            from oddsmith_risks
        ),

        oddsmith_running as (
            select
                risks.*
                {% for column in columns %}
                    ,
                    coalesce(
                        {{ column }}_below + {{ column }}_within,
                        {{ column }}_below,
                        {{ column }}_within
                    ) as {{ column }}_so_far
                {% endfor %}
            from oddsmith_within as risks
            inner join
                oddsmith_cells as cells on risks.cell is not distinct from cells.cell
                {% for key in by.names %}
                    and risks.{{ key }} is not distinct from cells.{{ key }}
                {% endfor %}
        )

    select
        {% if merged or distinct %}
            {{ by.prefix }} risk
            {% for column in columns %}, {{ column }}_tied as {{ column }} {% endfor %}
        {% else %} unranked.*
        {% endif %}
        {% for column in columns %}
            , {{ column }}_so_far {% if ties %}, {{ column }}_tied {% endif %}
        {% endfor %}
    from oddsmith_running as running
    {% if not (merged or distinct) %}
        inner join
            {{ rows }} as unranked on unranked.risk is not distinct from running.risk
            {% for key in by.names %}
                and unranked.{{ key }} is not distinct from running.{{ key }}
            {% endfor %}
    {% endif %}
{% endmacro %}
