{#
    What `level_key` gives for the spellings of a level: first for its own, and then in lower, upper
    and title case, with accents joined or apart. `accents` maps a letter to its parts.
#}
{% macro _level_keys(level, accents={}) %}
    {% set letters, spellings, keys = "abcdefghijklmnopqrstuvwxyz", [level], [] %}
    {% if not level.isascii() %}
        {% set joined = [level] %}
        {% for letter, parts in accents.items() %}
            {% do joined.append(joined.pop().replace(parts, letter)) %}
        {% endfor %}
        {% for form in ("strip", "lower", "upper", "title", "capitalize") %}
            {% set cased = (joined[0].strip() | attr(form))() %}
            {% do spellings.extend([cased, cased.translate(cased.maketrans(accents))]) %}
        {% endfor %}
    {% endif %}
    {% set plain = level.maketrans(letters | upper ~ "\t\u00a0", letters ~ "  ") %}
    {% for spelling in spellings %}
        {% do keys.append(spelling.translate(plain).strip(" ")) %}
    {% endfor %}
    {{ return(keys | unique(case_sensitive=true) | list) }}
{% endmacro %}
