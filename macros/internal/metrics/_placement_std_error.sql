{#
    DeLong's standard error, from the columns m (bads), n (goods), and the sums of each class's
    midranks and their squares: wins, wins_squared, losses and losses_squared.
#}
{% macro _placement_std_error() %}
    {% set of_bads = "greatest(0, wins_squared / m - power(wins / m, 2)) / (n * n * (m - 1))" %}
    {% set of_goods = "greatest(0, losses_squared / n - power(losses / n, 2)) / (m * m * (n - 1))" %}
    {{ return("case when m > 1 and n > 1 then sqrt(" ~ of_bads ~ " + " ~ of_goods ~ ") end") }}
{% endmacro %}
