{# The rows of one fold, or with `inside` false those of all the others, as a relation. #}
{% macro fold_rows(relation, name, fold, inside=true) %}
    (
        select *
        from {{ oddsmith._unaliased(relation) }} as source
        where {{ oddsmith.identifier(name) }} {{ "=" if inside else "<>" }} {{ fold | int }}
    )
{% endmacro %}
