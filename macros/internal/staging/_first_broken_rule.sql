{# The name of the first rule whose condition is true, or NULL. A NULL condition drops nothing. #}
{% macro _first_broken_rule(rules) %}
    {% if not rules %} {{ return(oddsmith.as_text("null")) }} {% endif %}
    case
        {% for name, condition in rules.items() %}
            when ({{ condition }}) then {{ oddsmith._text(name) }}
        {% endfor %}
    end
{% endmacro %}
