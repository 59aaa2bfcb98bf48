{# A relation of `score` and `members`: of the rows `baseline` or, without them, as counted at the fit. #}
{% macro _baseline_scores(model, baseline, baseline_weight) %}
    {% set rows = oddsmith.identifier("rows") %}
    {% if baseline is not none %}
        {% set counts = "(" ~ oddsmith._baseline_counts(baseline, model, baseline_weight) ~ ")" %}
    {% elif model.features is undefined %}
        {{ return("(select 0 as score, 0 as members where false)") }}
    {% elif oddsmith._table_exists(model.relation, "baseline") %}
        {% set counts = oddsmith._table_name(model.relation, "baseline") %}
    {% else %}
        {{ exceptions.raise_compiler_error(
            'The model "' ~ model.relation.identifier ~ '" was stored without the scores of its training rows. '
            ~ "Give the rows to compare with as the baseline."
        ) }}
    {% endif %}
    (
        select points as score, {{ rows }} as members
        from {{ counts }} as counts
        where feature is null
    )
{% endmacro %}
