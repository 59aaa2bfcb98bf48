{# The number in the card's `column` for the row's bin of one feature. NULL counts as 0. #}
{% macro feature_lookup(rows, column, whole=false) %}
    {% set results = [] %}
    {% for row in rows %}
        {% set value = row[column] or 0 %}
        {% do results.append("(" ~ value | int ~ ")" if whole else oddsmith.number(value)) %}
    {% endfor %}
    {{ return(oddsmith.feature_case(rows, results)) }}
{% endmacro %}
