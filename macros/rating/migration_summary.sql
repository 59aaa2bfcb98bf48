{#
    The matrix weighted bandwidth is the steps that movers took, over the most that each
    could have taken from its grade, in either direction.
#}
{% macro migration_summary(migration, group_by=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set groups = oddsmith._identifiers(group_by) %}
    {% set members = oddsmith.identifier("rows") %}
    {% set kinds = {
        "stayed": "steps = 0",
        "upgraded": "steps < 0",
        "downgraded": "steps > 0",
        "defaulted": "steps is null and to_grade = '(defaulted)'",
        "gone": "steps is null and to_grade = '(gone)'",
    } %}
    with
        cells as (
            select
                {{ by.input }}
                to_grade,
                steps,
                {{ members }} as members,
                max(abs(steps)) over (
                    partition by {{ (groups + ["from_grade"]) | join(", ") }}
                ) as reach
            from {{ oddsmith._unaliased(migration) }} as matrix_cells
        )

    select
        {{ by.output }} {{ oddsmith._as_number("sum(members)") }} as {{ members }}
        {% for name, test in kinds.items() %}
            ,
            {{ oddsmith._ratio("sum(case when " ~ test ~ " then members else 0 end)", "sum(members)") }}
            as {{ name }}
        {% endfor %}
        {% for name, test in (("upgrade", kinds.upgraded), ("downgrade", kinds.downgraded)) %}
            {% set of_movers = "sum(case when " ~ test ~ " then members * %s end)" %},
            {{ oddsmith._ratio(of_movers % "abs(steps)", of_movers % "reach") }}
            as {{ name }}_bandwidth
        {% endfor %}
    from cells {{ by.group }} {{ by.order }}
{% endmacro %}
