{% macro text_list(values) %}
    {% set texts = [] %}
    {% for value in values %} {% do texts.append(oddsmith.text(value)) %} {% endfor %}
    {{ return("cast([" ~ texts | join(", ") ~ "] as varchar[])") }}
{% endmacro %}
