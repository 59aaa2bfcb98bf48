{# The aggregates tn, fp, fn and tp over rows of `predictions`; NULL without a cutoff. #}
{% macro _confusion_counts(cutoff, higher_is, weight, risk="risk") %}
    {% for name, negation, class in (("tn", "not", "goods"), ("fp", "", "goods"), ("fn", "not", "bads"), ("tp", "", "bads")) %}
        {% if cutoff is none %} nullif({{ oddsmith._as_count("0 * count(*)", weight) }}, 0)
        {% else %}
            {{ oddsmith._as_count("sum(case when " ~ negation ~ " " ~ oddsmith._flagged(cutoff, higher_is, risk) ~ " then " ~ class ~ " end)", weight) }}
        {% endif %} as {{ name }}
        {% if not loop.last %}, {% endif %}
    {% endfor %}
{% endmacro %}
