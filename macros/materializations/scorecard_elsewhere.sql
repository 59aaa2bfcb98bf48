{# On an adapter that cannot run the fit, dbt finds this one. #}
{% materialization scorecard, default %}
    {% do oddsmith._check_scorecard_engine(this.identifier) %}
{% endmaterialization %}
