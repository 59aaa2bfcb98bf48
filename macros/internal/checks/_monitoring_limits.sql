{#
    The customary limits. A PSI or CSI above `shift` deserves a look, and one above `large_shift`
    fails a test. Chance alone gives about 9 / rows, so a group under `least_rows` proves little.
#}
{% macro _monitoring_limits() %}
    {{ return({"shift": 0.1, "large_shift": 0.25, "least_rows": 250, "weak_auc": 0.65, "auc_drop": 0.03}) }}
{% endmacro %}
