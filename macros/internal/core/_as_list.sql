{# An argument that is none, one name or several, as a list. #}
{% macro _as_list(given) %}
    {{ return([given] if given is string else (given or []) | list) }}
{% endmacro %}
