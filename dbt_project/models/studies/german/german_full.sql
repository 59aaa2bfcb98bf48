{{ config(materialized="scorecard", meta=german_spec({"diagnostics": ["deletions", "vif"]})) }}

select *
from {{ ref("stg_german") }}
