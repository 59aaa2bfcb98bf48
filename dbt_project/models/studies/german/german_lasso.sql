{{ config(materialized="scorecard", meta=german_spec({"select": "lasso", "lasso": {"lambdas": [0.1, 0.05, 0.0334437, 0.02, 0.01, 0.005, 0.001]}})) }}

select *
from {{ ref("stg_german") }}
