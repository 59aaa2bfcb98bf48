{# Rates are sums of weights, so a target counts as met within rounding. #}
{% macro solve_cutoff(strategy, approval_rate=none, bad_rate=none, expected_bad_rate=none, group_by=none) %}
    {% set given = {"approval_rate": approval_rate, "bad_rate": bad_rate, "expected_bad_rate": expected_bad_rate} %}
    {% set goals = [] %}
    {% for name, rate in given.items() if rate is not none %}
        {% set limit = oddsmith._bounded(rate | float(-1), name | replace("_", " "), 1) %}
        {% do goals.append(name ~ (" >= " ~ limit ~ " - 1e-12" if name == "approval_rate" else " <= " ~ limit ~ " + 1e-12")) %}
    {% endfor %}
    {% set best = "expected_profit desc, approved" if not goals else "approved desc" if approval_rate is none else "approved" %}
    {% set groups = oddsmith._identifiers(group_by) %}
    select
        {% for column in groups %} {{ column }}, {% endfor %}
        cutoff,
        approved,
        approval_rate,
        outcomes,
        events,
        bad_rate,
        expected_bad_rate,
        exposure,
        expected_loss,
        expected_profit,
        actual_loss,
        actual_profit
    from
        (
            select
                strategy.*,
                row_number() over (
                    {{ "partition by " ~ groups | join(", ") if groups }} order by {{ best }}
                ) as oddsmith_place
            from {{ oddsmith._unaliased(strategy) }} as strategy
            where {{ goals | join(" and ") or "expected_profit > 0" }}
        ) as ranked
    where
        oddsmith_place
        = 1 {{ "order by " ~ groups | join(" nulls last, ") ~ " nulls last" if groups }}
{% endmacro %}
