{# What the Python fit needs to know of the dbt model that is being built. #}
{% macro _scorecard_request(sql) %}
    {% set existing = load_cached_relation(this) %}
    {% set meta = config.get("meta") or {} %}
    {% set spec = dict(meta.get("oddsmith", meta)) %}
    {% if spec.get("bins") is string %}
        {% do spec.update({"bins": oddsmith._select_all(ref(spec.bins).render()) | trim}) %}
    {% endif %}
    {{ return({
        "card": [this.identifier, this.schema, this.database],
        "sql": sql,
        "spec": spec,
        "replaces": existing.type.value if existing else none,
        "full_refresh": should_full_refresh(),
        "empty": flags.EMPTY | default(false),
    }) }}
{% endmacro %}
