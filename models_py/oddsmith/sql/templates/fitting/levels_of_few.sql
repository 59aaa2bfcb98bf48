{# An input's values that fewer than `least` ids hold, though they have as many rows. #}
{% macro levels_of_few(relation, input, id, least) %}
    select level_value
    from
        {{ oddsmith._select_terms(relation, {"level_value": oddsmith._input_value(input), "holder": id}) }}
        as held
    where level_value is not null
    group by level_value
    having count(distinct holder) < {{ least | int }} and count(*) >= {{ least | int }}
{% endmacro %}
