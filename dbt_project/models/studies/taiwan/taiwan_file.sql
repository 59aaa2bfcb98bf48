{{ config(materialized="data_file", meta={"path": var("data", "data") ~ "/UCI_Credit_Card.csv"}) }}
