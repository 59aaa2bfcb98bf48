{{ config(materialized="scorecard", meta=german_spec({"select": "bic"})) }}

select *
from {{ ref("stg_german") }}
