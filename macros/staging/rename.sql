{% macro rename(names) %}
    {% for old, new in names.items() %}
        {{ oddsmith.identifier(old) }} as {{ oddsmith.identifier(new) }}
        {% if not loop.last %}, {% endif %}
    {% endfor %}
{% endmacro %}
