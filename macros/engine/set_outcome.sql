{% macro set_outcome(outcome) %}
    {{ return("set variable oddsmith_outcome = " ~ oddsmith.text(tojson(outcome))) }}
{% endmacro %}
