with
    numbered as (select n + 1 as n from range({{ var("portfolio_rows", 50000) }}) as numbers(n)),

    draws as (
        select
            n,
            {% for name in ("strain", "age", "income", "amount", "bureau", "usage") %}
                {{ synthetic_normal(name) }} as z_{{ name }},
            {% endfor %}
            {% for name in ("month", "home", "purpose", "job", "inquiries", "late", "file", "gap", "sex", "outcome") %}
                {{ synthetic_uniform(name) }} as u_{{ name }} {{ "," if not loop.last }}
            {% endfor %}
        from numbered
    ),

    -- Financial strain is never observed. It drives several columns, and it rises late on.
    drifted as (
        select
            *,
            cast(floor(24 * u_month) as integer) as month_number,
            z_strain + greatest(24 * u_month - 18, 0) / 12 as strain
        from draws
    ),

    described as (
        select
            n as application_id,
            cast(
                date '2024-01-01' + month_number * interval '1' month as date
            ) as application_month,
            cast(round(least(18 + exp(3 + 0.5 * z_age), 85)) as integer) as age,
            case when u_sex < 0.48 then 'female' else 'male' end as sex,
            round(exp(10.6 + 0.15 * z_age - 0.15 * strain + 0.5 * z_income), -2) as income,
            u_gap < 0.08 as withholds_income,
            round(exp(9 + 0.25 * z_income + 0.7 * z_amount), -1) as amount,
            case
                when u_home + 0.15 * z_age < 0.45
                then 'R'
                when u_home + 0.15 * z_age < 0.85
                then 'M'
                else 'O'
            end as home,
            case
                when u_purpose < 0.40
                then 'consolidation'
                when u_purpose < 0.62
                then 'car'
                when u_purpose < 0.80
                then 'home improvement'
                when u_purpose < 0.90
                then 'education'
                when u_purpose < 0.97
                then 'holiday'
                else 'small business'
            end as purpose,
            round(- ln(u_job) * exp(1.4 + 0.4 * z_age), 1) as years_employed,
            u_file < 0.07 - 0.03 * z_age as has_no_file,
            cast(
                round(least(greatest(690 - 45 * strain + 40 * z_bureau, 300), 850)) as integer
            ) as bureau_score,
            round(1.1 / (1 + exp(0.7 - 0.7 * strain - z_usage)), 3) as utilization,
            cast(floor(- ln(u_inquiries) * exp(0.3 + 0.35 * strain)) as integer) as inquiries,
            cast(floor(- ln(u_late) * exp(-0.8 + 0.6 * strain)) as integer) as late_payments,
            strain,
            u_outcome
        from drifted
    ),

    judged as (
        select
            *,
            1 / (
                1 + exp(
                    3.6
                    - 0.65 * strain
                    - 0.5 * ln(amount / income + 0.05)
                    - 0.5
                    - 1.6 * utilization * utilization
                    - 0.3 * least(late_payments, 3)
                    - 0.07 * least(inquiries, 8)
                    - 0.05 * greatest(30 - age, 0)
                    + 0.2 * ln(1 + years_employed)
                    - 0.3
                    - case when has_no_file then 0.6 else 0 end
                    - case when withholds_income then 0.4 else 0 end
                    - case home when 'R' then 0.25 when 'O' then -0.2 else 0 end
                    - case
                        purpose
                        when 'small business'
                        then 0.9
                        when 'holiday'
                        then 0.4
                        when 'car'
                        then -0.25
                        else 0
                    end
                )
            ) as true_probability
        from described
    )

select
    application_id,
    application_month,
    age,
    sex,
    income,
    withholds_income,
    amount,
    home,
    purpose,
    years_employed,
    has_no_file,
    bureau_score,
    utilization,
    inquiries,
    late_payments,
    true_probability,
    cast(u_outcome < true_probability as integer) as true_bad
from judged
order by application_id
