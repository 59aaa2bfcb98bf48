{# Where a table goes when its name has no schema. #}
{% macro default_schema() %}
    {{ return(oddsmith.fetch("select current_schema() as name")[0].name) }}
{% endmacro %}
