{# The select-list of everything that follows from the columns tn, fp, fn and tp. #}
{% macro confusion_rates(fn_cost=1, fp_cost=1) %}
    {{ oddsmith.ratio("tn + tp", "tn + fp + fn + tp") }} as accuracy,
    {{ oddsmith.ratio("fp + fn", "tn + fp + fn + tp") }} as error_rate,
    {{ oddsmith.ratio("tp", "tp + fp") }} as {{ oddsmith.identifier("precision") }},
    {{ oddsmith.ratio("tp", "tp + fn") }} as recall,
    {{ oddsmith.ratio("tn", "tn + fp") }} as specificity,
    {{ oddsmith.ratio("2 * tp", "2 * tp + fp + fn") }} as f1,
    {{ oddsmith.mean_cost(fn_cost, fp_cost) }} as cost
{% endmacro %}
