{# The aggregates tn, fp, fn and tp over rows of `predictions`. #}
{% macro confusion_counts(cutoff, higher_is, weight) %}
    {% set flagged = oddsmith.flagged(cutoff, higher_is) %}
    {% for name, negation, class in (("tn", "not", "goods"), ("fp", "", "goods"), ("fn", "not", "bads"), ("tp", "", "bads")) %}
        {{ oddsmith.as_count("sum(case when " ~ negation ~ " " ~ flagged ~ " then " ~ class ~ " end)", weight) }}
        as {{ name }}
        {% if not loop.last %}, {% endif %}
    {% endfor %}
{% endmacro %}
