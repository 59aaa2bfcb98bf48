{# Where one version's own tables lie: a schema apart, which dbt does not manage. #}
{% macro _version_relation(card, version) %}
    {% set schema = card.schema or oddsmith._default_schema() %}
    {{ return({
        "database": card.database or none,
        "schema": schema ~ "_oddsmith_versions",
        "identifier": card.identifier ~ "_v" ~ version,
    }) }}
{% endmacro %}
