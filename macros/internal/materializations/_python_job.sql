{#
    Python code that calls `run(engine, request)` of `module` on dbt's own connection. dbt runs it
    only from a `statement("main", language="python")` in the materialization itself. Call commit
    before, so that the job can have its own transaction, and report_job after.

    The Python package 0.1.0 refuses the jobs of any other release. One that fits nothing must run
    all the same, so it gives `first_module`, its name in 0.1.0, and is then sent as that release's.
#}
{% macro _python_job(module, request, first_module=none) %}
    {% set job = {"module": module, "package_version": oddsmith._package_version(), "request": request} %}
    {% set first_job = dict(job, module=first_module, package_version="0.1.0") if first_module else job %}
    {# YAML carries dates; its ASCII text, as JSON, is a Python literal. #}
    {{ return(
        "from oddsmith import dbt_job\n"
        ~ "job = " ~ tojson(toyaml(job)) ~ " if hasattr(dbt_job, 'JOBS') else " ~ tojson(toyaml(first_job)) ~ "\n"
        ~ "dbtObj, model, materialize = dbt_job.entry_points(job)\n"
    ) }}
{% endmacro %}
