{% macro versions(card) %} {{ return(oddsmith.table_name(card, "versions")) }} {% endmacro %}
