{# A challenger's log-odds treat a probability as at least this far from 0 and from 1. #}
{% macro _least_probability() %} {{ return(0.000001) }} {% endmacro %}
