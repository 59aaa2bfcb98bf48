{% set names = [
    "chk_acct", "duration", "credit_his", "purpose", "amount", "saving_acct", "present_emp",
    "installment_rate", "sex", "other_debtor", "present_resid", "property", "age", "other_install",
    "housing", "n_credits", "job", "n_people", "telephone", "foreign", "response",
] %}
{{ config(materialized="data_file", meta={"path": var("data", "data") ~ "/german.data", "read": {"delimiter": "space", "names": names}}) }}
