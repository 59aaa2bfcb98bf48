{# The number of a row's inputs whose value the model has never seen. #}
{% macro _unseen_input_count(model) %}
    {% set flags = [] %}
    {% for watched in oddsmith._watched_inputs(model) if watched.counts_missing or watched.counts_unseen %}
        {% do flags.append(oddsmith._input_case(watched, 0, watched.counts_missing | int, watched.counts_unseen | int)) %}
    {% endfor %}
    {{ return(oddsmith._sum_of(flags or ["0"])) }}
{% endmacro %}
