{% test no_unscored_rows(model, column_name, applicants=none, id=none) %}
    {% if (applicants is none) != (id is none) %}
        {{ exceptions.raise_compiler_error("no_unscored_rows: give applicants and id together.") }}
    {% endif %}
    {% set value = oddsmith._finite(oddsmith._as_number(column_name)) %}
    {% set key = oddsmith.identifier(id) if id else "null" %}
    select {{ key }} as unscored_id
    from {{ model }} as scored
    where {{ value }} is null
    {% if applicants is not none %}
        union all
        select {{ key }}
        from {{ applicants }} as applicants
        where
            not exists (
                select 1 from {{ model }} as scored where scored.{{ key }} = applicants.{{ key }}
            )
    {% endif %}
{% endtest %}
