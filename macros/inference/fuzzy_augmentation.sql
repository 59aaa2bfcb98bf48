{% macro fuzzy_augmentation(relation, card, target, rejected, odds_factor=1, reject_weight=1, weight=none, event=1, non_event=0) %}
    {% set judged = oddsmith._judged_applicants(relation, card, target, rejected, weight, event, non_event) %}
    {{ oddsmith._inferred_rows(judged.rows, judged.columns, target, "oddsmith_probability", odds_factor, reject_weight) }}
{% endmacro %}
