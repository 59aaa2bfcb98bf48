{{ config(materialized="scorecard", meta=german_spec({"select": "aic"})) }}

select *
from {{ ref("stg_german") }}
