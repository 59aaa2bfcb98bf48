{#
    The one place where metrics sort rows. Every row of the relation `rows`, plus for each of
    `columns` its sum over the rows of the same group whose `risk` is
      <column>_so_far   at most this row's
      <column>_tied     equal to this row's (only with `ties`)
    With `distinct`, one row is kept for each risk. With `merged`, an engine may give one row of
    sums for each risk. `by` comes from `grouping`.
#}
{% macro _running_totals(rows, by, columns=["bads", "goods"], ties=false, distinct=false, merged=false) %}
    {{ return(adapter.dispatch("running_totals", "oddsmith")(rows, by, columns, ties, distinct, merged)) }}
{% endmacro %}

{% macro default__running_totals(rows, by, columns, ties, distinct, merged) %}
    {{ return(oddsmith._sorted_totals(rows, by, columns, ties, distinct)) }}
{% endmacro %}
