{% macro lifetime(relation, card, id, horizon, months_on_book=none, keep=[], last_only=false) %}
    {% set hazard = oddsmith._read_hazard(card) %}
    {% set keep = oddsmith._as_list(keep) %}
    {% do oddsmith._check_own_names([id] + keep, [
        "month", "months_on_book", "hazard", "marginal_probability", "cumulative_probability", "is_extrapolated", "model_version", "card_hash",
    ]) %}
    {% set age = (hazard.age if hazard.model else 0) if months_on_book is none else months_on_book %}
    {% set key, inputs = oddsmith.identifier(id), oddsmith._identifiers(hazard.inputs) %}
    {% set carried = ["oddsmith_account", "oddsmith_horizon", "oddsmith_step", "oddsmith_age"] %}
    {% for column in keep %} {% do carried.append("oddsmith_kept_" ~ loop.index) %} {% endfor %}
    {% set last_step = 600 if horizon is string else oddsmith._whole_months(horizon, "the horizon", 1) | int %}

    with
        oddsmith_accounts as (
            select
                {% for column in inputs %} {{ column }}, {% endfor %}
                {% for column in oddsmith._identifiers(keep) %}
                    {{ column }} as oddsmith_kept_{{ loop.index }},
                {% endfor %}
                {{ key }} as oddsmith_account,
                {{ oddsmith._whole_months(age, "the months on book") }} as oddsmith_today,
                case
                    when {{ key }} is null
                    then
                        {{ oddsmith._fail(oddsmith._text('A row has no "' ~ id ~ '". Fill it in, or leave such rows out.')) }}
                    when count(*) over (partition by {{ key }}) > 1
                    then
                        {{ oddsmith._fail(
                            "'The account ' || " ~ oddsmith.as_text(key) ~ " || ' has several rows. Give one for each account, as it stands today.'"
                        ) }}
                    else {{ oddsmith._whole_months(horizon, "the horizon") }}
                end as oddsmith_horizon
            from {{ oddsmith._unaliased(relation) }} as source
        ),

        oddsmith_ahead as (
            select
                oddsmith_accounts.*,
                oddsmith_step,
                oddsmith_today + oddsmith_step as oddsmith_age,
                oddsmith_today + oddsmith_step as {{ oddsmith.identifier(hazard.age) }}
            from oddsmith_accounts
            inner join
                {{ oddsmith._select_rows({"oddsmith_step": "integer"}, range(1, last_step + 1) | batch(1) | list) }}
                as calendar
                on oddsmith_step <= oddsmith_horizon
        ),

        {# A month that the fit never saw is scored as the nearest one that it did. #}
        oddsmith_held as (
            select
                {{ (inputs + carried) | join(", ") }},
                least(
                    greatest(oddsmith_age, {{ hazard.first }}), {{ hazard.last }}
                ) as {{ oddsmith.identifier(hazard.age) }}
            from oddsmith_ahead
        ),

        oddsmith_scored as (
            {{ oddsmith.scores("oddsmith_held", hazard.model or card, keep=carried + [hazard.age], unseen=false) }}
        ),

        oddsmith_curves as (
            select
                oddsmith_scored.*,
                {# The floor keeps PostgreSQL from an underflow. #}
                exp(
                    greatest(
                        sum({{ oddsmith._log_stay("probability") }}) over (
                            partition by oddsmith_account
                            order by oddsmith_step
                            rows unbounded preceding
                        )
                        - {{ oddsmith._log_stay("probability") }},
                        -200
                    )
                ) as oddsmith_open
            from oddsmith_scored
        )

    select
        oddsmith_account as {{ key }},
        {% for column in oddsmith._identifiers(keep) %}
            oddsmith_kept_{{ loop.index }} as {{ column }},
        {% endfor %}
        oddsmith_step as {{ oddsmith.identifier("month") }},
        oddsmith_age as months_on_book,
        probability as hazard,
        oddsmith_open * probability as marginal_probability,
        1 - oddsmith_open * (1 - probability) as cumulative_probability,
        oddsmith_age <> {{ oddsmith.identifier(hazard.age) }} as is_extrapolated,
        model_version,
        card_hash
    from oddsmith_curves {{ "where oddsmith_step = oddsmith_horizon" if last_only }}
{% endmacro %}
