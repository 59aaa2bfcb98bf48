{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "id", "split": "split", "method": "knn"}) }}

select *
from {{ ref("stg_taiwan") }}
