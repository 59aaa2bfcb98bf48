{{ config(materialized="scorecard", meta={"target": "bad", "id": "loan_id", "split": "split", "method": "woe", "exclude": ["rejected"]}) }}

select *
from {{ ref("door_applications") }}
