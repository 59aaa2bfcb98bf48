{# An expression for the name of the grade at `place`. The places after the last have `more`. #}
{% macro _grade_name(place, scale, more=[]) %}
    {{ return(oddsmith._pick(place, oddsmith._literals(oddsmith.master_scale(scale) | list + more), 1)) }}
{% endmacro %}
