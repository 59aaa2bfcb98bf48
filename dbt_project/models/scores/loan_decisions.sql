{{ config(materialized="incremental", full_refresh=false) }}

{% set new_loans = oddsmith.unscored_rows(ref("stg_loans"), id="loan_id") %}
{% set codes = {
    "bureau_score": {"code": "B1", "text": "Credit bureau score"},
    "late_payments": {"code": "B2", "text": "Late payments in the last two years"},
    "inquiries": {"code": "B3", "text": "Recent applications for credit"},
    "utilization": {"code": "B4", "text": "Share of credit limits in use"},
    "income": {"code": "A1", "text": "Income for the amount requested"},
    "amount": {"code": "A1"},
    "years_employed": {"code": "A2", "text": "Length of employment"},
    "home": {"code": "A3", "text": "Type of residence"},
    "purpose": {"code": "A4", "text": "Purpose of the loan"},
    "age": {"code": "A5", "text": "Age"},
} %}

{{ oddsmith.scores(new_loans, ref("loan_card"), keep=["loan_id"], reasons=4, codes=codes) }}
