{# The number in the card's `column` for the row's bin of one feature. NULL counts as 0. #}
{% macro _feature_lookup(rows, column, whole=false) %}
    {% set results = [] %}
    {% for row in rows %}
        {% set value = row[column] or 0 %}
        {% do results.append("(" ~ value | int ~ ")" if whole else oddsmith._number(value)) %}
    {% endfor %}
    {{ return(oddsmith._feature_case(rows, results)) }}
{% endmacro %}
