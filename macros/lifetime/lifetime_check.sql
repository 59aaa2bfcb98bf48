{#
    Both curves multiply monthly rates over the accounts still at risk, so an account that leaves
    early counts alike in each. The standard error is Greenwood's. The limits are Wilson's, at the
    number of accounts that would give that error with none leaving.
#}
{% macro lifetime_check(relation, card, group_by=none, scale=none, by_grade=true, weighted=true) %}
    {% set hazard = oddsmith._read_hazard(card) %}
    {% set model = hazard.model or card %}
    {% set fit = hazard.model.fit if hazard.model else {} %}
    {% set weight = fit.get("weight") if weighted else none %}
    {% set groups = oddsmith._as_list(group_by) %}
    {% do oddsmith._check_own_names(groups, ["grade"] * by_grade + [
        "months_on_book", "at_risk", "bads", "observed", "std_error", "observed_lower", "observed_upper", "predicted", "is_within",
    ]) %}
    {% set outcome = oddsmith.outcome(fit.target, fit.event | float(fit.event), fit.non_event | float(fit.non_event)) if fit else "0" %}
    {% set terms = {
        "account": oddsmith.identifier(fit.id) if fit else "0",
        "age": oddsmith._whole_months(hazard.age, "the months on book", 1) if fit else "1",
        "outcome": outcome,
        "weight": oddsmith._row_weight(weight, outcome),
    } %}
    {% set by = oddsmith._grouping(groups, ["grade"] * by_grade) %}
    {% set so_far = "over (" ~ by.partition ~ " order by age rows unbounded preceding)" %}
    {# A sampled row is one account's evidence, however many it stands for. #}
    {% set squared = "weight * weight" if fromjson(fit.get("spec", "{}")).get("weight_type") == "sampling" else "weight" %}
    {% set z = oddsmith._number(1.959963984540054) %}

    with
        {% if by_grade %}
            oddsmith_first_rows as (
                select *
                from
                    (
                        select
                            {% for column in oddsmith._identifiers(hazard.inputs) %}
                                {{ column }},
                            {% endfor %}
                            {{ terms.account }} as oddsmith_id,
                            row_number() over (
                                partition by {{ terms.account }}
                                order by
                                    {{ oddsmith._as_number(oddsmith.identifier(hazard.age)) if fit else terms.age }}
                            ) as oddsmith_place
                        from {{ oddsmith._unaliased(relation) }} as source
                    ) as numbered
                where oddsmith_place = 1
            ),

            oddsmith_grades as (
                select oddsmith_id, {{ oddsmith.grade("cumulative_probability", scale) }} as grade
                from
                    (
                        {{ oddsmith.lifetime("oddsmith_first_rows", model, "oddsmith_id", 12, 0, last_only=true) }}
                    ) as first_year
            ),
        {% endif %}

        oddsmith_months as (
            select
                {{ by.prefix }}
                age,
                {{ oddsmith._as_number("sum(weight)") }} as at_risk,
                sum(weight * outcome) as bads,
                {{ oddsmith._as_number("sum(" ~ squared ~ ")") }} as squares,
                {{ oddsmith._as_number("sum(" ~ squared ~ " * outcome)") }} as bad_squares,
                sum(weight * oddsmith_probability) as expected
            from
                {{ oddsmith._with_scores(relation, model, dict(terms, **by.terms)) }} as scored
                {{ "inner join oddsmith_grades on account = oddsmith_id" if by_grade }}
            where outcome is not null and weight > 0
            group by {{ by.prefix }} age
        ),

        oddsmith_curves as (
            select
                oddsmith_months.*,
                {% for name, count in {"observed": "bads", "predicted": "expected"}.items() %}
                    1 - exp(
                        greatest(
                            sum({{ oddsmith._log_stay(count ~ " / at_risk") }}) {{ so_far }}, -200
                        )
                    ) as {{ name }},
                {% endfor %}
                sum(
                    (
                        bad_squares
                        + (squares - bad_squares) * power(bads / nullif(at_risk - bads, 0), 2)
                    )
                    / (at_risk * at_risk)
                ) {{ so_far }} as log_variance
            from oddsmith_months
        ),

        oddsmith_errors as (
            select
                oddsmith_curves.*,
                (1 - observed) * sqrt(coalesce(log_variance, 0)) as std_error,
                {{ z }}
                * {{ z }}
                * case
                    when observed > 0 and observed < 1
                    then log_variance * (1 - observed) / observed
                    else squares / (at_risk * at_risk)
                end as pull
            from oddsmith_curves
        ),

        oddsmith_limits as (
            select
                oddsmith_errors.*,
                (observed + pull / 2) / (1 + pull) as middle,
                sqrt(pull * observed * (1 - observed) + pull * pull / 4) / (1 + pull) as margin
            from oddsmith_errors
        )

    select
        {{ by.output }}
        age as months_on_book,
        {{ oddsmith._as_count("at_risk", weight) }} as at_risk,
        {{ oddsmith._as_count("bads", weight) }} as bads,
        observed,
        std_error,
        greatest(middle - margin, 0) as observed_lower,
        least(middle + margin, 1) as observed_upper,
        predicted,
        abs(predicted - middle) <= margin as is_within
    from oddsmith_limits
    order by
        {% for key in by.terms %} {{ key }}, {% endfor %}
        {% if by_grade %}
            case
                grade
                {% for name in oddsmith.master_scale(scale) %}
                    when {{ oddsmith._text(name) }} then {{ loop.index }}
                {% endfor %}
            end,
        {% endif %}
        age
{% endmacro %}
