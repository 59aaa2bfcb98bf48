{# For the session or, if `local`, until the transaction ends. #}
{% macro change_settings(values, local=false) %}
    select
        {% for name, value in values.items() %}
            set_config(
                {{ oddsmith._text(name) }},
                {{ oddsmith._text(value) }},
                {{ oddsmith._literal(local) }}
            ) {{ "," if not loop.last }}
        {% endfor %}
{% endmacro %}
