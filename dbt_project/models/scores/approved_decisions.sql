{#
    loan_card is fitted anew in every schema. approved_card() is the same everywhere, and changes
    only when someone commits another:
    oddsmith export --name loan_card --format dbt --out macros/approved_card.sql
#}
{{ oddsmith.decisions(ref("stg_loans"), approved_card(), accept=550, refer=530, keep=["loan_id"], reasons=4) }}
