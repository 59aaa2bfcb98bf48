{# The number of a row's inputs whose value the model has never seen. #}
{% macro _unseen_input_count(model) %}
    {{ return(oddsmith._sum_of(oddsmith._unseen_flags(model).searched or ["0"])) }}
{% endmacro %}
