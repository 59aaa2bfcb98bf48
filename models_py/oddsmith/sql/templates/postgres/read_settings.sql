{# One row of the session's values of these settings. #}
{% macro read_settings(names) %}
    select
        {% for name in names %}
            current_setting(
                {{ oddsmith._text(name) }}
            ) as {{ oddsmith.identifier(name) }} {{ "," if not loop.last }}
        {% endfor %}
{% endmacro %}
