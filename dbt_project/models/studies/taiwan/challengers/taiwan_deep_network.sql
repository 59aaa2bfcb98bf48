{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "id", "split": "split", "features": taiwan_features("auto"), "method": "network", "event_weight": 3, "network": {"layers": [16, 32, 64, 256, 128, 128], "dropout": 0.2, "validation": 0.1}}) }}

select *
from {{ ref("stg_taiwan") }}
