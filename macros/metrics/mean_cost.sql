{# The cost of a row, on average, from the columns tn, fp, fn and tp. #}
{% macro mean_cost(fn_cost, fp_cost) %}
    {% for name, cost in (("fn_cost", fn_cost), ("fp_cost", fp_cost)) %}
        {% if not 0 <= cost | float(-1) < oddsmith.infinity() %}
            {{ exceptions.raise_compiler_error(name ~ " must be a finite number of zero or more, not " ~ cost ~ ".") }}
        {% endif %}
    {% endfor %}
    {% set total = oddsmith.number(fn_cost) ~ " * fn + " ~ oddsmith.number(fp_cost) ~ " * fp" %}
    {{ return(oddsmith.ratio(total, "tn + fp + fn + tp")) }}
{% endmacro %}
