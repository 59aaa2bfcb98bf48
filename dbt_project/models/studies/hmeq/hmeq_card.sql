-- depends_on: {{ ref("hmeq_model_groups") }}
{% set age = "coalesce(CLAGE / 1000, 0.14)" %}
{{
    config(
        materialized="scorecard",
        meta={
            "target": "BAD",
            "id": "loan_id",
            "method": "woe",
            "bins": "hmeq_model_groups",
            "binning": {"encoding": "log_odds"},
            "features": {"CLAGE": {"sql": "15.49 * power(" ~ age ~ ", 2) - 12.06 * " ~ age ~ " + 0.0789"}},
            "diagnostics": ["vif"],
        },
    )
}}

select *
from {{ ref("stg_hmeq") }}
