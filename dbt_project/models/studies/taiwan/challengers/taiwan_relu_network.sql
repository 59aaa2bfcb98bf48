{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "id", "split": "split", "features": taiwan_features("auto"), "method": "network", "network": {"layers": [32, 32], "dropout": 0.2}}) }}

select *
from {{ ref("stg_taiwan") }}
