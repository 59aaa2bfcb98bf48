{% macro expected_loss(relation, id, exposure, loss_rate, term, probability=none, window=12, curves=none, interest_rate=0, discount_rate=none, balance="amortising", scenarios=none, keep=[], months_on_book=none) %}
    {% set hashes = oddsmith._source_hashes(probability, loss_rate) %}
    {% do oddsmith._check_own_names([id] + oddsmith._as_list(keep), hashes | list + ["exposure", "loss_rate", "probability_12m", "probability_lifetime", "loss_12m", "loss_lifetime"]) %}
    {% set kept = oddsmith._identifiers(keep) %}
    select
        account as {{ oddsmith.identifier(id) }},
        {% for column in kept %} kept_{{ loop.index }} as {{ column }}, {% endfor %}
        max(exposure) as exposure,
        max(loss_rate) as loss_rate,
        least(
            1, sum(case when step <= 12 then weight * marginal_probability end)
        ) as probability_12m,
        least(1, sum(weight * marginal_probability)) as probability_lifetime,
        sum(case when step <= 12 then weight * loss end) as loss_12m,
        sum(weight * loss) as loss_lifetime
        {% for name, sql in hashes.items() %}, {{ sql }} as {{ name }} {% endfor %}
    from
        {{ oddsmith._loss_months(relation, id, exposure, loss_rate, term, probability, window, curves, interest_rate, discount_rate, balance, scenarios, keep, months_on_book) }}
        as scheduled
    group by account {% for _ in kept %}, kept_{{ loop.index }} {% endfor %}
{% endmacro %}
