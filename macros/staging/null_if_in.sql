{% macro null_if_in(column, sentinels) %}
    {% set value = oddsmith.identifier(column) %}
    {% if not sentinels %} {{ return(value) }} {% endif %}
    {% set listed = oddsmith._literals(sentinels) | join(", ") %}
    case when {{ value }} in ({{ listed }}) then null else {{ value }} end
{% endmacro %}
