{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "id", "split": "split", "features": taiwan_features("auto"), "method": "knn"}) }}

select *
from {{ ref("stg_taiwan") }}
