{% macro null_if_in(column, sentinels) %}
    {% set value = oddsmith.identifier(column) %}
    {% if not sentinels %} {{ return(value) }} {% endif %}
    case
        when
            {{ value }} in (
                {% for sentinel in sentinels %}
                    {{ oddsmith._literal(sentinel) }} {% if not loop.last %}, {% endif %}
                {% endfor %}
            )
        then null
        else {{ value }}
    end
{% endmacro %}
