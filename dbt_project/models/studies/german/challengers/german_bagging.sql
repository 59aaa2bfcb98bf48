{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "loan_id", "split": "split", "method": "bagging"}) }}

select *
from {{ ref("stg_german") }}
