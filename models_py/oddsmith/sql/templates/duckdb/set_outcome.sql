{% macro set_outcome(outcome) %}
    {{ return("set variable oddsmith_outcome = " ~ oddsmith._text(tojson(outcome))) }}
{% endmacro %}
