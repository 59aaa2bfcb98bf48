{{ config(materialized="scorecard", meta=taiwan_spec(event_weight=1)) }}

select *
from {{ ref("raw_taiwan") }}
