{% macro loss_schedule(relation, id, exposure, loss_rate, term, probability=none, window=12, curves=none, interest_rate=0, discount_rate=none, balance="amortising", scenarios=none, keep=[], months_on_book=none) %}
    {% do oddsmith._check_own_names([id] + oddsmith._as_list(keep), ["scenario", "scenario_weight", "month", "marginal_probability", "balance", "loss_rate", "discount_factor", "loss"]) %}
    select
        account as {{ oddsmith.identifier(id) }},
        {% for column in oddsmith._identifiers(keep) %}
            kept_{{ loop.index }} as {{ column }},
        {% endfor %}
        scenario,
        weight as scenario_weight,
        step as {{ oddsmith.identifier("month") }},
        marginal_probability,
        balance,
        loss_rate,
        discount_factor,
        loss
    from
        {{ oddsmith._loss_months(relation, id, exposure, loss_rate, term, probability, window, curves, interest_rate, discount_rate, balance, scenarios, keep, months_on_book) }}
        as scheduled
{% endmacro %}
