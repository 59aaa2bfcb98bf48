{#
    Python code that calls `run(engine, request)` of `module` on dbt's own connection. dbt runs it
    only from a `statement("main", language="python")` in the materialization itself. Call commit
    before, so that the job can have its own transaction, and report_job after.
#}
{% macro _python_job(module, request) %}
    {% set job = {"module": module, "package_version": oddsmith._package_version(), "request": request} %}
    {# YAML carries dates; its ASCII text, as JSON, is a Python literal. #}
    {{ return(
        "from oddsmith.dbt_job import entry_points\n"
        ~ "dbtObj, model, materialize = entry_points(" ~ tojson(toyaml(job)) ~ ")\n"
    ) }}
{% endmacro %}
