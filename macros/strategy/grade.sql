{% macro grade(probability="probability", scale=none) %}
    {% set ranges = [] %}
    {% for name, limit in oddsmith.master_scale(scale).items() %}
        {% do ranges.append([limit, oddsmith._text(name)]) %}
    {% endfor %}
    {{ return(oddsmith._range_case("(" ~ oddsmith._checked_probability(probability, probability) ~ ")", "number", ranges, "null")) }}
{% endmacro %}
