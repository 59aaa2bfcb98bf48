{# Sorted ranges must run from -inf to inf with no gap and no overlap. #}
{% macro _check_ranges(ranges, kind) %}
    {% for range in ranges %}
        {% set lower, upper = range.ends %}
        {% set reached = -oddsmith._infinity() if loop.first else loop.previtem.ends[1] %}
        {% set fault %}
            {% if lower >= upper %} the lower limit is not below the upper one. List cuts in rising order, once each.
            {% elif loop.first and lower > reached %} nothing holds the values up to {{ oddsmith._value_label(lower, kind) }}. Leave the lowest range's lower limit empty.
            {% elif lower > reached %} there is a gap between {{ oddsmith._value_label(reached, kind) }} and {{ oddsmith._value_label(lower, kind) }}. Start each range where the last one ends.
            {% elif lower < reached %} this range overlaps the one below it. Start each range where the last one ends.
            {% elif loop.last and upper < oddsmith._infinity() %} nothing holds the values above {{ oddsmith._value_label(upper, kind) }}. Leave the highest range's upper limit empty.
            {% endif %}
        {% endset %}
        {% if fault | trim %}
            {{ exceptions.raise_compiler_error(range.place ~ ": " ~ fault | trim) }}
        {% endif %}
    {% endfor %}
{% endmacro %}
