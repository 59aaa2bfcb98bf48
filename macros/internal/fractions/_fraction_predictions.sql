{#
    What the metrics of a fraction read: a relation of the groups, `share`, `risk` (the prediction;
    NULL if missing or NaN) and `weight`. `members` is the weight of a row that has both numbers,
    and `bads` and `goods` are its two parts.
#}
{% macro _fraction_predictions(relation, target, prediction, weight, group_by) %}
    {% set by, share = oddsmith._grouping(group_by), oddsmith.fraction(target) %}
    {% set risk = oddsmith._as_number(oddsmith.identifier(prediction)) %}
    (
        select
            {{ by.prefix }} share,
            risk,
            weight,
            case when share + risk is null then 0 else weight end as members,
            case when share + risk is null then 0 else weight * share end as bads,
            case when share + risk is null then 0 else weight * (1 - share) end as goods
        from
            (
                select
                    {{ by.input }} {{ share }} as share,
                    {{ oddsmith._finite(risk) }} as risk,
                    {{ oddsmith._row_weight(weight, share) }} as weight
                from {{ oddsmith._unaliased(relation) }} as source {{ oddsmith._computed_once() }}
            ) as labelled
    )
{% endmacro %}
