{% set names = [
    "chk_acct", "duration", "credit_his", "purpose", "amount", "saving_acct", "present_emp",
    "installment_rate", "sex", "other_debtor", "present_resid", "property", "age", "other_install",
    "housing", "n_credits", "job", "n_people", "telephone", "foreign", "response",
] %}

select *
from
    read_csv(
        {{ oddsmith.text(var("data", "data") ~ "/german.data") }},
        delim = ' ',
        header = false,
        names = {{ names }}
    )
