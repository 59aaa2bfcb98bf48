{# Part of a select list that makes a row for each of `values`: `request`, from 0, and `x`. #}
{% macro _stacked_values(values) %}
    {% if values | length == 1 %} {{ return("0 as request, " ~ values[0] ~ " as x") }} {% endif %}
    {{ return(adapter.dispatch("stacked_values", "oddsmith")(values)) }}
{% endmacro %}

{% macro default__stacked_values(values) %}
    {% set requests = range(values | length) | join(", ") %}
    {{ return("unnest(array[" ~ requests ~ "]) as request, unnest(array[" ~ values | join(", ") ~ "]) as x") }}
{% endmacro %}
