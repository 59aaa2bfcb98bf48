{# The unrounded score. #}
{% macro _scaled_log_odds(model, log_odds) %}
    {% set factor, offset = oddsmith._number(model.fit.scale_factor), oddsmith._number(model.fit.scale_offset) %}
    {{ return("(" ~ offset ~ " - " ~ factor ~ " * " ~ log_odds ~ ")") }}
{% endmacro %}
