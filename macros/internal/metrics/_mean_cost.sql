{# The cost of a row, on average, from the columns tn, fp, fn and tp. #}
{% macro _mean_cost(fn_cost, fp_cost) %}
    {% for name, cost in (("fn_cost", fn_cost), ("fp_cost", fp_cost)) %}
        {% if not 0 <= cost | float(-1) < oddsmith._infinity() %}
            {{ exceptions.raise_compiler_error(name ~ " must be a finite number of zero or more, not " ~ cost ~ ".") }}
        {% endif %}
    {% endfor %}
    {% set total = oddsmith._number(fn_cost) ~ " * fn + " ~ oddsmith._number(fp_cost) ~ " * fp" %}
    {{ return(oddsmith._ratio(total, "tn + fp + fn + tp")) }}
{% endmacro %}
