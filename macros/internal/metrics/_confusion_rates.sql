{# The select-list of everything that follows from the columns tn, fp, fn and tp. #}
{% macro _confusion_rates(fn_cost=1, fp_cost=1) %}
    {{ oddsmith._ratio("tn + tp", "tn + fp + fn + tp") }} as accuracy,
    {{ oddsmith._ratio("fp + fn", "tn + fp + fn + tp") }} as error_rate,
    {{ oddsmith._ratio("tp", "tp + fp") }} as {{ oddsmith.identifier("precision") }},
    {{ oddsmith._ratio("tp", "tp + fn") }} as recall,
    {{ oddsmith._ratio("tn", "tn + fp") }} as specificity,
    {{ oddsmith._ratio("2 * tp", "2 * tp + fp + fn") }} as f1,
    {{ oddsmith._mean_cost(fn_cost, fp_cost) }} as cost
{% endmacro %}
