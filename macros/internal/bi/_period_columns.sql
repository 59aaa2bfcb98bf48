{# SQL for a period's label and its first day, by name. With `every=none` the column holds labels. #}
{% macro _period_columns(period, every) %}
    {% set start = oddsmith.period_start(period, every) if period and every else "cast(null as date)" %}
    {% set label = oddsmith.identifier(period) if period and not every else start %}
    {{ return({"oddsmith_period": oddsmith.as_text(label), "oddsmith_period_start": start}) }}
{% endmacro %}
