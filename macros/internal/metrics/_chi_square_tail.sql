{#
    The chance that a chi-square exceeds the column `statistic`, on `df` degrees of freedom, which
    is at most `most_df`. With h = statistic / 2 it is the sum of exp(-h) h^a / a! for a = df / 2 - 1,
    df / 2 - 2, ... down to 0 or 1/2, plus the normal tail when df is odd.
#}
{% macro _chi_square_tail(statistic, df, most_df) %}
    {% set half = "(" ~ statistic ~ " / 2)" %}
    {% set factorials = [1, 0.886226925452758] %}
    {% set terms = ["case when mod(" ~ df ~ ", 2) = 1 then " ~ oddsmith._normal_tail("sqrt(" ~ statistic ~ ")") ~ " else 0 end"] %}
    {% for twice in range(most_df - 1) %}
        {% do factorials.append(factorials[twice] * (twice / 2 + 1)) %}
        {% set log = oddsmith._number(twice / 2) ~ " * ln(" ~ half ~ ") - " ~ half ~ " - ln(" ~ oddsmith._number(factorials[twice]) ~ ")" %}
        {% set applies = df ~ " >= " ~ (twice + 2) ~ " and mod(" ~ df ~ ", 2) = " ~ twice % 2 %}
        {% do terms.append("case when " ~ applies ~ " and " ~ log ~ " > -700 then exp(" ~ log ~ ") else 0 end") %}
    {% endfor %}
    case
        when {{ df }} > 0 and {{ statistic }} = 0
        then 1
        when {{ df }} > 0 and {{ statistic }} > 0
        then least(1, {{ oddsmith._sum_of(terms) }})
    end
{% endmacro %}
