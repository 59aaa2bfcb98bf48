{# The module that dbt-duckdb runs. YAML carries dates; its ASCII text, as JSON, is a Python literal. #}
{% macro python_job(request) %}
    {{ return(
        "from oddsmith.dbt_job import entry_points\n"
        ~ "dbtObj, model, materialize = entry_points(" ~ tojson(toyaml(request)) ~ ")\n"
    ) }}
{% endmacro %}
