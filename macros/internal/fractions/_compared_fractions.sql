{# `compare` for models of a fraction. `entries` come from `compared_models`. #}
{% macro _compared_fractions(relation, entries, split, weight, target) %}
    {% set groups = {"split": oddsmith.as_text(oddsmith.identifier(split) if split else "'all'")} %}
    {% set figures = "events, mean_target, mean_prediction, std_error, rmse, mae, r_squared, capture_ratio" %}
    select
        split,
        model,
        {{ oddsmith.identifier("sample") }},
        {{ oddsmith.identifier("rows") }},
        {{ figures }}
    from
        (
            {% for entry in entries %}
                select
                    {{ loop.index }} as place,
                    {{ oddsmith._text(entry.name) }} as model,
                    {{ oddsmith._sample_label(entry.fit, "capture_ratio") }}
                    as {{ oddsmith.identifier("sample") }},
                    measured.*
                from
                    {{ oddsmith._measured_fraction(relation, entry.model, target, weight, groups) }}
                    as measured {{ "union all" if not loop.last }}
            {% endfor %}
        ) as compared
    order by split, place
{% endmacro %}
