{{ config(materialized="scorecard", meta=taiwan_spec(event_weight=3)) }}

select *
from {{ ref("raw_taiwan") }}
