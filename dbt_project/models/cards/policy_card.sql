-- depends_on: {{ ref("policy_bins") }}
{{ config(materialized="scorecard", tags=["seeded"], meta={"target": "bad", "id": "loan_id", "split": "split", "method": "woe", "bins": "policy_bins"}) }}

select *
from {{ ref("stg_loans") }}
