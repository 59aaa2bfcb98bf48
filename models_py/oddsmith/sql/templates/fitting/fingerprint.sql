{# One row that changes when any row's `digest` does, but not with the order of the rows. #}
{% macro fingerprint(relation, digest) %}
    select count(*) as row_count, sum({{ digest }}) as digest
    from {{ oddsmith._unaliased(relation) }} as source
{% endmacro %}
