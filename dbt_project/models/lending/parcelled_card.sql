{{ config(materialized="scorecard", meta={"target": "bad", "id": "loan_id", "split": "split", "method": "woe", "weight": "inferred_weight"}) }}

{{ oddsmith.parcelling(ref("door_applications"), ref("accepts_card"), target="bad", rejected="rejected", odds_factor=var("odds_factor", 1)) }}
