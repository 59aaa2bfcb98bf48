{# The unrounded score. #}
{% macro scaled_log_odds(model, log_odds) %}
    {% set factor, offset = oddsmith.number(model.fit.scale_factor), oddsmith.number(model.fit.scale_offset) %}
    {{ return("(" ~ offset ~ " - " ~ factor ~ " * " ~ log_odds ~ ")") }}
{% endmacro %}
