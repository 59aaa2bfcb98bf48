{# The position of the row's bin, counted from 0. #}
{% macro bin_number(input, bins) %}
    {% set kind = oddsmith.type_name("byte") if bins | length <= 256 else "integer" %}
    {% set numbers = [] %}
    {% for bin in bins %}
        {% do numbers.append("cast(" ~ loop.index0 ~ " as " ~ kind ~ ")") %}
    {% endfor %}
    {{ return(oddsmith.bin_case(input, bins, numbers)) }}
{% endmacro %}
