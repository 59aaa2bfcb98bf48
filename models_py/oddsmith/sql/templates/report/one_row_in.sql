{# About one row in `step`, chosen by a hash of the `keys` and so whatever the order of the rows. #}
{% macro one_row_in(relation, step, keys, columns) %}
    select {{ oddsmith._identifiers(columns) | join(", ") }}
    from {{ relation }} as source
    where
        mod(
            {{ adapter.dispatch("row_digest", "oddsmith")(oddsmith._identifiers(keys)) }},
            {{ step | int }}
        )
        = 0
{% endmacro %}
