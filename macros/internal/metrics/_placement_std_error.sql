{#
    DeLong's standard error, from the columns m (bads), n (goods), and the sums of each class's
    midranks and their squares: wins, wins_squared, losses and losses_squared.
#}
{% macro _placement_std_error(sampling=none) %}
    {% set bads, goods = "m / " ~ oddsmith._design_effect(sampling, 0), "n / " ~ oddsmith._design_effect(sampling, 1) %}
    {% set of_bads = "greatest(0, wins_squared / m - power(wins / m, 2)) / (n * n * (" ~ bads ~ " - 1))" %}
    {% set of_goods = "greatest(0, losses_squared / n - power(losses / n, 2)) / (m * m * (" ~ goods ~ " - 1))" %}
    {{ return("case when " ~ bads ~ " > 1 and " ~ goods ~ " > 1 then sqrt(" ~ of_bads ~ " + " ~ of_goods ~ ") end") }}
{% endmacro %}
