{{ config(tags="challengers") }}

{{ oddsmith.compare(ref("stg_german"), [ref("german_final"), ref("german_tree"), ref("german_bagging"), ref("german_forest")], split="split", fn_cost=5) }}
