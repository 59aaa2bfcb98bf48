{#
    {low, high, rows}: the limits past which one of `watched_inputs` is plainly out of range, and how
    many training rows may have lain there. Either limit may be none.

    Without a profile, only the card's cuts tell. The limits are then ten times beyond the outermost.
#}
{% macro _plain_range(watched) %}
    {% if watched.get("amounts") %}
        {{ return({"low": watched.low, "high": watched.high, "rows": 0}) }}
    {% endif %}
    {% set found = {"low": none, "high": none, "rows": 0} %}
    {% for bin in (watched.counted_bins if watched.input.type in ("number", "float") else []) %}
        {% for lower, upper in bin.get("ranges", []) %}
            {% if lower is none and upper %}
                {% do found.update(low=upper / 10 if upper > 0 else upper * 10, rows=found.rows + bin.rows) %}
            {% elif upper is none and lower %}
                {% do found.update(high=lower * 10 if lower > 0 else lower / 10, rows=found.rows + bin.rows) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
