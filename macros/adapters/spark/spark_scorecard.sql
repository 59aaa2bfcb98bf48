{#
    dbt-spark runs no Python outside Databricks, so the fit is left to `oddsmith dbt`, which runs
    dbt in its own process. The request waits in a temporary view, whose name is logged; before
    `log` returns, the listener has fitted the model and put the outcome in that view.
#}
{% materialization scorecard, adapter = "spark" %}
    {% set card = this.incorporate(type="view") %}
    {% set request = oddsmith._scorecard_request(compiled_code) %}
    {# On Spark our own card is a view, and the engine replaces either kind. #}
    {% do request.update({"replaces": request.replaces and "table"}) %}
    {% set job = {"module": "oddsmith.dbt.scorecard", "package_version": oddsmith._package_version(), "request": request} %}
    {% set mailbox = "oddsmith_job_" ~ local_md5(this | string) %}

    {{ run_hooks(pre_hooks) }}
    {% call statement("main") %}
        create or replace temporary view {{ mailbox }} as
        select {{ oddsmith._text(toyaml(job)) }} as job, {{ oddsmith._typed_null("text") }} as outcome
    {% endcall %}
    {% do log(mailbox) %}
    {% set outcome = oddsmith._fetch("select outcome from " ~ mailbox)[0].outcome %}
    {% if not outcome %}
        {{ exceptions.raise_compiler_error(
            "On Spark, dbt alone cannot fit a scorecard. Put `oddsmith` before the command, as in "
            ~ "`oddsmith dbt build`, with `method: session` in the profile."
        ) }}
    {% endif %}
    {% do oddsmith._report_job(outcome, request) %}
    {% if config.get("contract").enforced %}
        {% do get_assert_columns_equivalent(oddsmith._select_all(card.render())) %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {{ return({"relations": [card]}) }}
{% endmaterialization %}
