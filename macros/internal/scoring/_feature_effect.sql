{# One feature's share of the log-odds. #}
{% macro _feature_effect(rows) %}
    {% set effect = oddsmith._feature_lookup(rows, "effect") %}
    {% set product = oddsmith._feature_product(rows) %}
    {% if product is none %} {{ return(effect) }} {% endif %}
    {{ return("(" ~ effect ~ " + " ~ oddsmith._feature_lookup(rows, "effect_per_unit") ~ " * " ~ product ~ ")") }}
{% endmacro %}
