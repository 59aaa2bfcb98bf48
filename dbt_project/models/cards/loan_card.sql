{{
    config(
        materialized="scorecard",
        meta={
            "target": "bad",
            "id": "loan_id",
            "split": "split",
            "exclude": ["application_month"],
            "protected": ["sex"],
            "features": {"*": "auto", "inquiries": {"special": [-999], "trend": "ascending"}},
        },
    )
}}

select *
from {{ ref("stg_loans") }}
