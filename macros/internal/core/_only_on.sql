{# Stops compiling unless the engine is one of `engines`. `what` starts the message. #}
{% macro _only_on(engines, what, advice="") %}
    {% if execute and target.type not in engines %}
        {% set spelled, names = {"duckdb": "DuckDB", "postgres": "PostgreSQL", "bigquery": "BigQuery"}, [] %}
        {% for engine in [target.type] + engines %}
            {% do names.append(spelled.get(engine, engine | title)) %}
        {% endfor %}
        {{ exceptions.raise_compiler_error((
            what ~ " is not available on " ~ names[0] ~ ", only on " ~ [names[1:-1] | join(", "), names[-1]] | select | join(" and ") ~ ". " ~ advice
        ) | trim) }}
    {% endif %}
    {{ return("") }}
{% endmacro %}
