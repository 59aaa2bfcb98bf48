-- depends_on: {{ ref("loan_bins") }}
{{ config(materialized="scorecard", meta={"target": "bad", "id": "loan_id", "split": "split", "method": "woe", "bins": "loan_bins"}) }}

select *
from {{ ref("stg_loans") }}
