{{ config(materialized="scorecard", tags="challengers", meta={"target": "bad", "id": "id", "split": "split", "features": taiwan_features("auto"), "method": "network", "network": {"layers": [32, 32], "activation": "linear"}}) }}

select *
from {{ ref("stg_taiwan") }}
