{# Whether the SQL that is being compiled may be kept in the database, to run after a refit. #}
{% macro _outlives_run() %}
    {{ return(config.get("materialized") in ("view", "materialized_view", "ephemeral")) }}
{% endmacro %}
