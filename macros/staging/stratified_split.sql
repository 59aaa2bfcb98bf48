{% macro stratified_split(relation, target, id, test=0.2, seed=0) %}
    {% if test is not number or not 0 < test < 1 %}
        {{ exceptions.raise_compiler_error("stratified_split: test must lie between 0 and 1, not " ~ test ~ ".") }}
    {% endif %}
    {{ oddsmith._split_by_draw(relation, oddsmith.as_text(oddsmith.identifier(target)), oddsmith.draw(oddsmith._id_key(id), seed), test, "split", by_id=true) }}
{% endmacro %}
