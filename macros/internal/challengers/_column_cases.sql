{#
    DuckDB only. Trees as nested CASE in which each test compares one column with a number, which
    halves the time to plan and to run. It adds those columns to the dictionary `columns`, for the
    caller to select first.

    Each node has its own piece of the text, and `path` sorts a node before its left branch, and that
    before its right. A right branch goes on with its parent's CASE.
#}
{% macro _column_cases(nodes, inputs, columns) %}
    {# Another model may have added columns already. #}
    {% set prefix = "oddsmith_" ~ columns | length %}
    {% set query %}
        with recursive
            nodes as (
                select
                    *,
                    '{{ prefix }}' || case when missing_left then '_filled_' else '_tested_' end || input as tested,
                    cast(case when input is null then value else threshold end as varchar) as digits,
                    case
                        when digits like '%inf' then 'cast(''' || digits || ''' as double)'
                        when digits like '%e%' then digits
                        else digits || 'e0'
                    end as number
                from ({{ oddsmith._select_all(nodes) }}) as stored
            ),

            paths as (
                select tree, node, '' as path from nodes where node = 1
                union all
                select tree, unnest([left_node, right_node]), path || unnest(['l', 'r'])
                from paths
                inner join nodes using (tree, node)
                where input is not null
            )

        select
            string_agg(
                case
                    when input is null and path like '%r' then 'else ' || number || ' end'
                    when input is null then number
                    when path like '%r' then 'when ' || tested || ' <= ' || number || ' then'
                    else 'case when ' || tested || ' <= ' || number || ' then'
                end,
                ' ' order by path
            ) as cases,
            string_agg(distinct tested, ',') as tested
        from paths
        inner join nodes using (tree, node)
        group by tree
        order by tree
    {% endset %}
    {% set trees = oddsmith._fetch(query) %}
    {% set tested = (trees | map(attribute="tested") | select | join(",")).split(",") | unique | list %}
    {% for input in inputs %}
        {% if prefix ~ "_tested_" ~ loop.index in tested %}
            {% do columns.update({prefix ~ "_tested_" ~ loop.index: input.sql}) %}
        {% endif %}
        {% if prefix ~ "_filled_" ~ loop.index in tested %}
            {% do columns.update({prefix ~ "_filled_" ~ loop.index: oddsmith._missing_as_least(input.sql)}) %}
        {% endif %}
    {% endfor %}
    {{ return(oddsmith._sum_of(trees | map(attribute="cases") | list)) }}
{% endmacro %}
