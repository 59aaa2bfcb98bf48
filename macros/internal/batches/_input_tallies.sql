{#
    A relation with a row for each of `watched`: what the fit knew of the input, and the batch's
    counts. One scan gives them all, and the number of columns does not grow with the card.
#}
{% macro _input_tallies(relation, watched, factors) %}
    {% set known, states, amounts = [], [], [] %}
    {% for each in watched %}
        {% set plain = oddsmith._plain_range(each) %}
        {% set tenth, median, ninth = each.get("deciles", [none, none, none]) %}
        {% do known.append({
            "place": loop.index0,
            "fit_rows": each.rows,
            "fit_missing": each.missing,
            "missing_bad_rate": each.get("missing_bad_rate"),
            "fit_unlisted": each.unlisted,
            "fit_amounts": each.get("amounts"),
            "fit_under_median": each.get("under_median"),
            "fit_outside": plain.rows,
            "low": plain.low,
            "high": plain.high,
            "first_decile": tenth,
            "median_value": median,
            "last_decile": ninth,
        }) %}
        {% do states.append("when " ~ loop.index0 ~ " then " ~ oddsmith._input_case(each, 0, 1, 2 if each.can_be_unseen else 0)) %}
        {% do amounts.append("when " ~ loop.index0 ~ " then " ~ oddsmith._input_amount(each)) %}
    {% endfor %}
    {% set types, lines = {}, [] %}
    {% for name in known[0] %}
        {% do types.update({"oddsmith_" ~ name: "integer" if loop.first else oddsmith._type_name("number")}) %}
    {% endfor %}
    {% for line in known %} {% do lines.append(line.values() | list) %} {% endfor %}

    {% set counted = {
        "batch_missing": "state = 1",
        "batch_unseen": "state = 2",
        "amounts": "amount is not null",
        "outside": "amount < low or amount > high",
        "unusual": "amount < first_decile or amount > last_decile",
        "under_median": "amount < median_value",
    } %}
    {% for factor in factors %}
        {% set restored = "amount / " ~ oddsmith._number(factor) %}
        {% do counted.update({
            "bottom_" ~ loop.index: restored ~ " < first_decile",
            "half_" ~ loop.index: restored ~ " < median_value",
            "top_" ~ loop.index: restored ~ " > last_decile",
        }) %}
    {% endfor %}
    (
        select
            {{ known[0] | join(", ") }},
            {{ oddsmith._as_number("count(*)") }} as batch_rows
            {% for name, condition in counted.items() %}
                ,
                {{ oddsmith._as_number("count(case when " ~ condition ~ " then 1 end)") }}
                as {{ name }}
            {% endfor %}
        from
            (
                select
                    {% for name in known[0] %} oddsmith_{{ name }} as {{ name }}, {% endfor %}
                    case oddsmith_place {{ states | join("\n") }} end as state,
                    case oddsmith_place {{ amounts | join("\n") }} end as amount
                from {{ oddsmith._unaliased(relation) }} as source
                cross join
                    {{ oddsmith._select_rows(types, lines) }}
                    as known {{ oddsmith._computed_once() }}
            ) as stacked
        group by {{ known[0] | join(", ") }}
    )
{% endmacro %}
