{# A Jinja value as SQL of the same kind. #}
{% macro _literal(value) %}
    {% if value is none %} {{ return("null") }}
    {% elif value is boolean %} {{ return("true" if value else "false") }}
    {% elif value is integer %} {{ return("(" ~ value ~ ")") }}
    {% elif value is number %} {{ return(oddsmith._number(value)) }}
    {% else %} {{ return(oddsmith._text(value)) }}
    {% endif %}
{% endmacro %}
