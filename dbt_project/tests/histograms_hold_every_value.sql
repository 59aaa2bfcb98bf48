with
    binned as (
        select column_name, class, sum({{ oddsmith.identifier("rows") }}) as row_count
        from {{ ref("loan_histograms") }}
        group by column_name, class
    )

select summary.column_name, summary.class
from {{ ref("loan_columns") }} as summary
left join binned on summary.column_name = binned.column_name and summary.class = binned.class
where
    summary.kind != 'text'
    and summary.{{ oddsmith.identifier("rows") }} - summary.missing != coalesce(binned.row_count, 0)
