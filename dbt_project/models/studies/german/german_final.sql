{{ config(materialized="scorecard", meta=german_spec({"features": {"chk_acct": "dummies", "duration": "linear", "credit_his": "dummies", "amount": "linear", "saving_acct": "dummies", "other_install": "dummies", "installment_rate": "linear"}})) }}

select *
from {{ ref("stg_german") }}
