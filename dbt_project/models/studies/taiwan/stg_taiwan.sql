{% set statuses = {-2: "not late", -1: "not late", 0: "not late", 1: "1 month late", 2: "2 months late"} %}

with
    kept as ({{ oddsmith.drop_rows(ref("raw_taiwan"), taiwan_exclusions()) }}),

    cleaned as (
        select
            {{ oddsmith.rename({"ID": "id", "AGE": "age"}) }},
            {{ oddsmith.recode("SEX", {1: 1, 2: 0}) }} as male,
            {{ oddsmith.recode("MARRIAGE", {1: 1, 2: 0}) }} as married,
            {{ oddsmith.recode("EDUCATION", {1: "graduate school", 2: "university", 3: "high school"}, otherwise="other") }}
            as education,
            ln(limit_bal) as log_limit,
            {% for month in range(1, 7) %}
                {# The file calls the latest month's status PAY_0, and has no PAY_1. #}
                {{ oddsmith.recode("PAY_" ~ (0 if month == 1 else month), statuses, otherwise="3+ months late") }}
                as status_{{ month }},
                {{ oddsmith.signed_log("BILL_AMT" ~ month) }} as log_bill_{{ month }},
                {{ oddsmith.signed_log("PAY_AMT" ~ month) }} as log_payment_{{ month }},
            {% endfor %}
            bad
        from kept
    ),

    split as ({{ oddsmith.stratified_split("cleaned", target="bad", id="id", test=0.25) }})

select *
from split
order by id
