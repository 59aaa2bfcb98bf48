{% test max_psi(model, column_name, baseline=none, card=none, at_most=none, bands=10, weight=none, group_by=none, baseline_weight=none) %}
    {% set column = oddsmith._tested_column(column_name) %}
    {% if (baseline is none) == (card is none) %}
        {{ exceptions.raise_compiler_error("max_psi: give either baseline, the rows to compare with, or card, for its training scores.") }}
    {% endif %}
    {% if card is not none %}
        {% set scores = oddsmith._baseline_scores(oddsmith.read_model(card) or card, none, none) %}
        {% set baseline = oddsmith._select_terms(scores, {column: "score", "oddsmith_members": "members"}) %}
        {% set baseline_weight = "oddsmith_members" %}
    {% endif %}
    with
        measured as (
            {{ oddsmith.psi(model, column, baseline, bands, weight, group_by, baseline_weight) }}
        )

    select *
    from ({{ oddsmith._breaches("measured", "psi", at_most, group_by) }}) as breaches
{% endtest %}
