{{ config(materialized="view") }} select * from {{ ref("stg_loans") }} where split = 'train'
