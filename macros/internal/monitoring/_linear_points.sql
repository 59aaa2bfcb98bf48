{# The mean points of each linear term, which no count of bins gives: group_1, ..., subject, mean_points. #}
{% macro _linear_points(relation, features, weight, group_by) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% for feature in features %}
        {% set terms = dict(by.terms, members=oddsmith._in_own_segment(feature, oddsmith._row_weight(weight))) %}
        {% do terms.update(points=oddsmith._in_own_segment(feature, oddsmith._feature_points(feature.rows))) %}
        select
            {{ by.prefix }} {{ feature.subject }} as subject,
            {{ oddsmith._ratio("sum(members * points)", "sum(members)") }} as mean_points
        from
            {{ oddsmith._select_terms(relation, terms) }} as scored {{ by.group }}
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
