{{ config(materialized="view") }} {{ oddsmith.bi_models([ref("loan_card")]) }}
