{#
    How many times larger the variance of a count of bads is under sampling weights than if they
    were counts of loans. `sampling` holds what one good and one bad stand for, and `rate` is SQL
    for the bad rate. So a rate of 0 gives the bads' figure, and 1 the goods'.
#}
{% macro _design_effect(sampling, rate) %}
    {% if not sampling %} {{ return("1") }} {% endif %}
    {% if sampling is not sequence or sampling | length != 2 or sampling | map("float", 0) | min <= 0 %}
        {{ exceptions.raise_compiler_error("sampling takes the weight of a good and of a bad, such as [20, 1], not " ~ sampling ~ ".") }}
    {% endif %}
    {% set good, bad = sampling | map("float") | list %}
    {{ return("(" ~ oddsmith._number(bad) ~ " + (" ~ rate ~ ") * (" ~ oddsmith._number(good - bad) ~ "))") }}
{% endmacro %}
