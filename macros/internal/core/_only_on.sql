{# Stops compiling unless the engine is one of `engines`. `what` starts the message. #}
{% macro _only_on(engines, what, advice="") %}
    {% set names = {"duckdb": "DuckDB", "postgres": "PostgreSQL", "spark": "Spark"} %}
    {% if execute and target.type not in engines %}
        {% set able = [] %}
        {% for engine in engines %} {% do able.append(names[engine]) %} {% endfor %}
        {{ exceptions.raise_compiler_error((
            what ~ " is not available on " ~ names.get(target.type, target.type) ~ ", only on "
            ~ able | join(" and ") ~ ". " ~ advice
        ) | trim) }}
    {% endif %}
    {{ return("") }}
{% endmacro %}
