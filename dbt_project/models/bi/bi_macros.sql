{{ config(materialized="sql_macros") }}

-- depends_on: {{ ref("loan_card") }}
