{{ config(materialized="scorecard", meta={"target": "bad", "id": "id", "split": "split", "features": taiwan_features("linear"), "select": "bic", "diagnostics": ["vif"]}) }}

select *
from {{ ref("stg_taiwan") }}
