with
    kept as ({{ oddsmith.drop_rows(ref("raw_loans"), loan_exclusions()) }}),

    cleaned as (
        select
            {{ oddsmith.rename({
                "appl_no": "loan_id",
                "appl_mth": "application_month",
                "loan_amt": "amount",
                "emp_yrs": "years_employed",
                "util": "utilization",
                "inq_6m": "inquiries",
                "late_24m": "late_payments",
            }) }},
            age,
            sex,
            purpose,
            {{ oddsmith.null_if_in("ann_inc", [-1]) }} as income,
            {{ oddsmith.null_if_in("bureau_scr", [9999]) }} as bureau_score,
            {{ oddsmith.recode("home_cd", {"R": "rent", "M": "mortgage", "O": "own"}) }} as home,
            {{ oddsmith.outcome("status", event="charged off", non_event="repaid") }} as bad
        from kept
    ),

    split as ({{ oddsmith.stratified_split("cleaned", target="bad", id="loan_id", test=0.25) }})

select *
from split
order by loan_id
