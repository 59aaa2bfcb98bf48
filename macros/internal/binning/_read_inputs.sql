{#
    [relation, model]: the rows with each input put through the rule once, and a copy of the model
    that reads those columns. Otherwise every comparison would repeat the rule.
#}
{% macro _read_inputs(relation, model) %}
    {% set is_challenger = oddsmith._is_challenger(model) %}
    {% if model is none or (types_are_checked is defined and not is_challenger) %}
        {{ return([relation, model]) }}
    {% endif %}
    {% set features, reads, columns = {}, {}, [] %}
    {% for name, rows in model.features.items() %}
        {% for row in rows %}
            {% set rule = fromjson(tojson(row.rule)) %}
            {% for input in oddsmith._rule_inputs(rule) %}
                {% set key = (input.get("column"), input.get("sql"), input.type) %}
                {% set read = reads.setdefault(key, {"alias": "oddsmith_input_" ~ reads | length, "input": {}, "levels": []}) %}
                {% do read.input.update(input) %} {% do read.levels.extend(input.get("levels", [])) %}
                {% do input.update(alias=read.alias) %}
                {% do input.update(loose=false) if is_challenger %}
            {% endfor %}
            {% do features.setdefault(name, []).append(dict(row, rule=rule)) %}
        {% endfor %}
    {% endfor %}
    {% for read in reads.values() %}
        {% set input = dict(read.input, finite=false, linear=read.input.get("finite")) %}
        {% set value = oddsmith._own_spelling if is_challenger and input.get("loose") else oddsmith._input_value %}
        {% do columns.append(",\n" ~ value(input, read.levels) ~ " as " ~ read.alias) %}
    {% endfor %}
    {% set check = oddsmith._term_check(model) %}
    {{ return([
        "(select source.*" ~ columns | join ~ "\nfrom " ~ oddsmith._unaliased(relation) ~ " as source" ~ (" where " ~ check ~ " = 1" if check else "") ~ oddsmith._computed_once() ~ ")",
        dict(model, features=features),
    ]) }}
{% endmacro %}
