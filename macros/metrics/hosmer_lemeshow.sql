{% macro hosmer_lemeshow(relation, target, prediction, weight=none, group_by=none, event=1, non_event=0, bands=10, weighted_bands=true, held_out=false, sampling=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set known = oddsmith._known_probabilities(relation, target, prediction, weight, group_by, event, non_event) %}
    {# A fit spends two degrees of freedom on its own rows, and none on any others. #}
    {% set groups = oddsmith._as_list(group_by) %}
    {% set tests = [] %}
    {% for column, value in (held_out.items() if held_out is mapping else ()) %}
        {% if column not in groups %}
            {{ exceptions.raise_compiler_error('hosmer_lemeshow: held_out names "' ~ column ~ '". Add it to group_by.') }}
        {% endif %}
        {% set literals = oddsmith._literals(value if value is sequence and value is not string else [value]) %}
        {% do tests.append(by.names[groups.index(column)] ~ " in (" ~ literals | join(", ") ~ ")") %}
    {% endfor %}
    {% set spent = "case when " ~ tests | join(" and ") ~ " then 0 else 2 end" if tests else 0 if held_out else 2 %}
    with
        terms as (
            select {{ by.prefix }} {{ oddsmith._band_chi_square(sampling) }} as term
            from {{ oddsmith._risk_bands(known, by, bands, weighted_bands) }} as banded
        ),

        statistics as (
            select
                {{ by.prefix }} count(*) as bands,
                case
                    when count(term) = count(*) then {{ oddsmith._finite("sum(term)") }}
                end as chi_square,
                case when count(*) > {{ spent }} then count(*) - {{ spent }} end as df
            from terms {{ by.group }}
        )

    select
        {{ by.output }} bands,
        chi_square,
        df,
        {{ oddsmith._chi_square_tail("chi_square", "df", bands | int) }} as p_value
    from statistics {{ by.order }}
{% endmacro %}
