{# Shared by the model that drops the rows and the one that counts them. #}
{% macro loan_exclusions() %}
    {{ return({"staff loan": "is_staff", "no amount": "loan_amt <= 0"}) }}
{% endmacro %}
