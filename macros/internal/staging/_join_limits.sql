{# Gives each row the `limits` of its stratum or, with `by_id`, of its id's stratum in `drawn`. #}
{% macro _join_limits(stratum, draw, by_id) %}
    {% if by_id %}
        left join drawn on {{ draw }} = drawn.oddsmith_draw
        left join
            limits on drawn.oddsmith_stratum = limits.oddsmith_stratum and {{ stratum }} is not null
    {% else %} left join limits on {{ stratum }} = limits.oddsmith_stratum
    {% endif %}
{% endmacro %}
