{% macro versions(card) %} {{ return(oddsmith._table_name(card, "versions")) }} {% endmacro %}
