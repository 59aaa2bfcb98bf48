{{ config(materialized="view") }} {{ oddsmith.bi_card([ref("loan_card")]) }}
