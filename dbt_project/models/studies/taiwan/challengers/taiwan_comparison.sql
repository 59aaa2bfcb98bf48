{{ config(tags="challengers") }}

{% set models = [
    ref("taiwan_card"),
    ref("taiwan_knn"),
    ref("taiwan_tree"),
    ref("taiwan_linear_network"),
    ref("taiwan_relu_network"),
    ref("taiwan_deep_network"),
] %}

{{ oddsmith.compare(ref("stg_taiwan"), models, split="split") }}
