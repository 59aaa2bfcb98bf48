{# An input's values that fewer than `least` ids hold. With no `id`, each row is a borrower. #}
{% macro levels_of_few(relation, input, id, least, least_rows=1) %}
    select level_value
    from
        {{ oddsmith._select_terms(relation, {"level_value": oddsmith._input_value(input), "holder": id or "0"}) }}
        as held
    where level_value is not null
    group by level_value
    having
        count({{ "distinct holder" if id else "*" }}) < {{ least | int }}
        and count(*) >= {{ least_rows | int }}
{% endmacro %}
