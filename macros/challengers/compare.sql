{% macro compare(relation, models, split=none, cutoff=none, fn_cost=1, fp_cost=1, weight=none, target=none, event=none, non_event=none) %}
    {% set entries = oddsmith._compared_models(models, cutoff, fn_cost, fp_cost) %}
    {% set champion = entries[0].fit %}
    {% set relation, split = oddsmith._with_split(relation, entries[0].model, split) %}
    {% if oddsmith._is_fraction(entries[0].model) %}
        {% do oddsmith._refuse_fraction(entries[0].model, "figures at a cutoff") if cutoff is not none or (fn_cost, fp_cost) != (1, 1) %}
        {{ return(oddsmith._compared_fractions(relation, entries, split, weight, target or champion.target)) }}
    {% endif %}
    {% set labels = [] %}
    {% for given, stored in ((event, champion.get("event", 1)), (non_event, champion.get("non_event", 0))) %}
        {% do labels.append(stored | float(stored) if given is none else given) %}
    {% endfor %}
    {% set terms = {
        "split": oddsmith.as_text(oddsmith.identifier(split) if split else "'all'"),
        "outcome": oddsmith.outcome(target or champion.target, labels[0], labels[1]) if target or champion else "0",
        "majority": "1" if champion and 2 * champion.events > champion.rows else "0",
    } %}
    {% do terms.update(weight=oddsmith._row_weight(weight, terms.outcome)) %}
    {% set columns = {} %}
    {% for entry in entries %}
        {% set is_challenger = entry.fit and oddsmith._is_challenger(entry.model) %}
        {% set probability = oddsmith._challenger_probability(entry.model, columns) if is_challenger else oddsmith.probability(entry.model) %}
        {% do terms.update({entry.column: oddsmith._shared(probability)}) %}
        {% if not 0 <= entry.cutoff | float <= 1 %}
            {% do entry.update(score="score_" ~ loop.index) %}
            {% do terms.update({entry.score: oddsmith.score(entry.model)}) %}
        {% endif %}
    {% endfor %}
    {% set relation = oddsmith._with_columns(relation, columns) if columns else relation %}
    {% set baseline = {"name": "(majority class)", "column": "majority", "cutoff": 0.5, "fit": {}} %}
    {% set counted_by = "weight" if weight else none %}
    {% set known %}
        (
            select *
            from {{ oddsmith._select_terms(relation, terms) }} as scored
            where outcome is not null
        )
    {% endset %}
    with
        oddsmith_scored as (select * from {{ oddsmith._reused(known) }} as known),

        oddsmith_measured as (
            {% for entry in entries + [baseline] %}
                {% set tested = not loop.first and not loop.last %}
                select
                    {{ loop.index }} as place,
                    {{ oddsmith._text(entry.name) }} as model,
                    {{ oddsmith.as_text(oddsmith._literal(entry.fit.get("method"))) }} as method,
                    {{ oddsmith._sample_label(entry.fit) }} as sample,
                    measured.*,
                    {% for column in ("auc_difference", "z", "p_value") %}
                        {{ "delong." ~ column if tested else oddsmith._as_number("null") }}
                        as {{ column }} {{ "," if not loop.last }}
                    {% endfor %}
                from
                    (
                        {{ oddsmith.performance("oddsmith_scored", "outcome", entry.column, entry.cutoff, counted_by, "split", fn_cost=fn_cost, fp_cost=fp_cost, score=entry.get("score")) }}
                    ) as measured
                {% if tested %}
                    left join
                        (
                            {{ oddsmith._delong_test("oddsmith_scored", entry.column, entries[0].column, oddsmith._sampling_of(champion, weight)) }}
                        ) as delong
                        on measured.split is not distinct from delong.group_1
                    {% endif %} {{ "union all" if not loop.last }}
            {% endfor %}
        )

    select
        {{ oddsmith._identifiers([
            "model", "method", "split", "sample", "rows", "events", "cutoff", "accuracy", "precision", "recall", "f1",
            "auc", "ks", "cost", "auc_difference", "z", "p_value", "tn", "fp", "fn", "tp",
        ]) | join(", ") }}
    from oddsmith_measured
    order by
        case
            when split in ('train', 'in-sample') then 0 when split like 'out%time' then 2 else 1
        end,
        split,
        place
{% endmacro %}
