{{ config(materialized="data_file", meta={"path": var("data", "data") ~ "/hmeq.csv"}) }}
