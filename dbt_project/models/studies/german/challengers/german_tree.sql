{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "loan_id", "split": "split", "features": german_features("auto"), "method": "tree", "event_weight": 5, "tree": {"prune": "cost"}}) }}

select *
from {{ ref("stg_german") }}
