{#
    `decisions` under a policy. A decision's reasons are the rules that call for it, in order, and
    then the card's, if the score calls for it too. A knock-out is never put down to a good score.
#}
{% macro _policy_decisions(relation, card, policy, accept, refer, scale, keep, reasons, against, codes) %}
    {% set model, rules = oddsmith.read_model(card), oddsmith._policy_rules(policy) %}
    {% set checks = oddsmith._policy_checks(rules, accept, refer, "score", "unseen_inputs") %}
    {% set kept = oddsmith._as_list(keep) %}
    {% set has_segments = oddsmith._gives_segment(model, card) %}
    {% set kept = oddsmith._kept_beside_segment(model, kept) if has_segments else kept %}
    {% set scored = oddsmith.scores(
        oddsmith._with_rules(relation, rules), model or card, kept + rules | map(attribute="column") | list, reasons, against, codes
    ) %}
    {% set places = range(1, (reasons or 0) | int + 1) %}

    {% set steps = [[oddsmith._deciding_check(checks, "action", "accept") ~ " as oddsmith_decision"]] %}
    {% set citable, flags, counts = checks | selectattr("is_rule") | rejectattr("action", "eq", "pass") | list, [], [] %}
    {% for check in citable %}
        {# Rules that share a code are one reason, as features are. #}
        {% set conditions = ["oddsmith_decision = " ~ oddsmith._text(check.action), check.applies] %}
        {% for earlier in citable[:loop.index0] if check.code is not none and (earlier.code, earlier.action) == (check.code, check.action) %}
            {% do conditions.append("not " ~ earlier.applies) %}
        {% endfor %}
        {% do flags.append("case when " ~ conditions | join(" and ") ~ " then 1 else 0 end as oddsmith_cited_" ~ loop.index) %}
        {% do counts.append("oddsmith_cited_" ~ loop.index) %}
    {% endfor %}
    {% set cited = oddsmith._sum_of(counts) %}
    {% set by_score = oddsmith.decision(accept, refer, unseen=none) %}
    {% do steps.extend([
        flags,
        ["case when " ~ cited ~ " = 0 or oddsmith_decision = " ~ by_score ~ " then " ~ cited ~ " end as oddsmith_rules_before_score"],
    ]) if places %}

    {% set card_is_worded = " as reason_1_code" in scored %}
    {% set is_worded = card_is_worded or rules | selectattr("code") | list or rules | selectattr("text") | list %}
    {% set fields = {"name": "", "code": "_code", "text": "_text"} if is_worded else {"name": ""} %}
    select
        {% for column in oddsmith._identifiers(kept) %} {{ column }}, {% endfor %}
        probability,
        score,
        model_version,
        {{ "segment," if has_segments }}
        {% for place in places %}
            {% for field, suffix in fields.items() %}
                case
                    {% for check in citable %}
                        when
                            oddsmith_cited_{{ loop.index }} = 1
                            and {{ oddsmith._sum_of(counts[:loop.index]) }} = {{ place }}
                        then {{ oddsmith._text(check[field] or check.name) }}
                    {% endfor %}
                    {% for own in range(1, place + 1) %}
                        when oddsmith_rules_before_score = {{ place - own }}
                        then {{ "reason_" ~ own ~ (suffix if card_is_worded else "") }}
                    {% endfor %}
                end as {{ "reason_" ~ place ~ suffix }},
            {% endfor %}
        {% endfor %}
        unseen_inputs,
        card_hash,
        {{ oddsmith.grade(scale=scale, card=model or card) }} as grade,
        oddsmith_decision as decision,
        {{ oddsmith._deciding_check(checks, "name") }} as decided_by,
        {{ oddsmith.as_text(oddsmith._deciding_check(checks, "code")) }} as rule_code
    from {{ oddsmith._in_steps("(" ~ scored ~ ")", steps) }} as decided
{% endmacro %}
