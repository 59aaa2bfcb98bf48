{# PostgreSQL's way through text would lose digits here. #}
{% macro redshift__label_number(value) %} {{ return(oddsmith._as_number(value)) }} {% endmacro %}
