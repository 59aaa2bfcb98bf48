{# An aggregate: Pearson's r of two roughly centred columns, by `weight`, where neither is NULL. #}
{% macro _weighted_correlation(x, y) %}
    {% set w = "case when " ~ x ~ " + " ~ y ~ " is not null then weight end" %}
    {% set spreads = [] %}
    {% for v in (x, y) %}
        {% set squares = "sum(" ~ w ~ " * " ~ v ~ " * " ~ v ~ ")" %}
        {% set spread = squares ~ " - power(sum(" ~ w ~ " * " ~ v ~ "), 2) / sum(" ~ w ~ ")" %}
        {# What is left of a constant after rounding is not a spread. #}
        {% do spreads.append("sqrt(case when " ~ spread ~ " > 1e-12 * " ~ squares ~ " then " ~ spread ~ " end)") %}
    {% endfor %}
    (
        sum(weight * {{ x }} * {{ y }})
        - sum({{ w }} * {{ x }}) * sum({{ w }} * {{ y }}) / sum({{ w }})
    )
    / ({{ spreads | join(" * ") }})
{% endmacro %}
