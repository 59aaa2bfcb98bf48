{% macro points(card, feature) %}
    {% set model = oddsmith._read_card(card, "a feature's points") %}
    {% if model is none %} {{ return(oddsmith.score(card)) }} {% endif %}
    {% for name, rows in model.features.items() if name | lower == feature | lower %}
        {{ return("cast(" ~ oddsmith._guarded(model, oddsmith._with_term_check(model, oddsmith._feature_points(rows), {name: rows})) ~ " as bigint)") }}
    {% endfor %}
    {{ exceptions.raise_compiler_error(
        'The model "' ~ model.name ~ '" has no feature "' ~ feature ~ '". Choose from: '
        ~ model.features | join(", ") ~ "."
    ) }}
{% endmacro %}
