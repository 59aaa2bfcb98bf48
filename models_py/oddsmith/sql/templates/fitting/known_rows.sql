{# The rows that have an outcome and some weight, within one `part` of a split if one is given. #}
{% macro known_rows(relation, outcome, weight=none, split=none, part=none) %}
    (
        select *
        from {{ oddsmith._unaliased(relation) }} as source
        where
            case
                when {{ outcome }} is null or {{ oddsmith._row_weight(weight, outcome) }} = 0
                then false
                else
                    {{ oddsmith.split_part(split) ~ " = " ~ oddsmith._text(part) if split else "true" }}
            end
    )
{% endmacro %}
