{# A Jinja value as SQL of the same kind. #}
{% macro literal(value) %}
    {% if value is none %} {{ return("null") }}
    {% elif value is boolean %} {{ return("true" if value else "false") }}
    {% elif value is integer %} {{ return("(" ~ value ~ ")") }}
    {% elif value is number %} {{ return(oddsmith.number(value)) }}
    {% else %} {{ return(oddsmith.text(value)) }}
    {% endif %}
{% endmacro %}
