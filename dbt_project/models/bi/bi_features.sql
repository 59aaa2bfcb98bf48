{{ config(materialized="view") }} {{ oddsmith.bi_features([ref("loan_card")]) }}
