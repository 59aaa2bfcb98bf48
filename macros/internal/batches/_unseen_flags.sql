{#
    For each input that can hold a value which the model has never seen, SQL that is 1 where it does.
    They are `searched`, which read the row, or, with `by_effect`, `derived` from oddsmith_effect_i where they can be.
#}
{% macro _unseen_flags(model, by_effect=false) %}
    {% set searched, derived, features = [], [], model.features | list %}
    {% for watched in oddsmith._watched_inputs(model) if watched.counts_missing or watched.counts_unseen %}
        {% set effects = oddsmith._unseen_effects(watched, model.features[watched.feature]) if by_effect else none %}
        {% if effects %}
            {% set tests = [] %}
            {% for effect in effects %}
                {% do tests.append("oddsmith_effect_" ~ features.index(watched.feature) ~ " = " ~ oddsmith._number(effect)) %}
            {% endfor %}
            {% do derived.append("case when " ~ tests | join(" or ") ~ " then 1 else 0 end") %}
        {% else %}
            {% do searched.append(oddsmith._input_case(watched, 0, watched.counts_missing | int, watched.counts_unseen | int)) %}
        {% endif %}
    {% endfor %}
    {{ return({"searched": searched, "derived": derived}) }}
{% endmacro %}
