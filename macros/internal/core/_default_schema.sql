{# Where a table goes when its name has no schema. #}
{% macro _default_schema() %}
    {{ return(oddsmith._fetch("select current_schema() as name")[0].name) }}
{% endmacro %}
