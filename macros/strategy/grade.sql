{% macro grade(probability="probability", scale=none) %}
    {% set ranges = [] %}
    {% for name, limit in oddsmith.master_scale(scale).items() %}
        {% do ranges.append([limit, oddsmith.text(name)]) %}
    {% endfor %}
    {{ return(oddsmith.range_case("(" ~ oddsmith.checked_probability(probability, probability) ~ ")", "number", ranges, "null")) }}
{% endmacro %}
