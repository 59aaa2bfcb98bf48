{#
    One feature's pieces as checked bins that hold every value exactly once. Pieces with the same
    `bin` share one. Missing values, and unseen levels of a category, get their own unless placed.
#}
{% macro _assemble_bins(pieces, kind, place=none) %}
    {% set bins, ranges, holders = {}, [], {} %}
    {% for piece in pieces %}
        {% set at = piece.get("place", place) %}
        {% set name = "row " ~ loop.index if piece.get("bin") in (none, "") else piece.bin %}
        {% set bin = bins.setdefault(name, {}) %}
        {% set shape = piece.kind | trim | lower %}
        {% if shape == "range" and kind not in ("text", "boolean") %}
            {% set ends = [] %}
            {% for key, open in (("lower", "-inf"), ("upper", "inf")) %}
                {% set end = piece.get(key) %}
                {% do ends.append(oddsmith._typed_value(open if end in (none, "") else end, kind, at)) %}
            {% endfor %}
            {% do ranges.append({"ends": ends, "place": at, "bin": bin}) %}
        {% elif shape in ("missing", "unseen") or (shape == "level" and piece.get("level") is not none) %}
            {% set level = oddsmith._typed_value(piece.level, kind, at) if shape == "level" else none %}
            {% if (shape, level) in holders %}
                {{ exceptions.raise_compiler_error(
                    at ~ ": " ~ (shape if level is none else '"' ~ oddsmith._value_label(level, kind) ~ '"')
                    ~ " is listed twice. Keep it in one bin."
                ) }}
            {% endif %}
            {% do holders.update({(shape, level): name}) %}
            {% do bin.update({shape: true}) if level is none else bin.setdefault("levels", []).append(level) %}
        {% else %}
            {{ exceptions.raise_compiler_error(
                at ~ ': the kind "' ~ piece.kind ~ '" does not fit. Use range (numbers and dates), '
                ~ "level (with a value under level), missing or unseen."
            ) }}
        {% endif %}
    {% endfor %}

    {% set ranges = ranges | sort(attribute="ends") %}
    {% do oddsmith._check_ranges(ranges, kind) %}
    {% set ordered = [] %}
    {% for range in ranges %}
        {% set ends = [none if loop.first else range.ends[0], none if loop.last else range.ends[1]] %}
        {% set own = range.bin.setdefault("ranges", []) %}
        {% do ordered.append(range.bin) if not own %}
        {% do own.append([own.pop()[0], ends[1]] if own and own[-1][1] == ends[0] else ends) %}
    {% endfor %}
    {% do ordered.extend(bins.values() | rejectattr("ranges", "defined")) %}
    {% for shape in (["missing"] if ranges else ["missing", "unseen"]) if (shape, none) not in holders %}
        {% do ordered.append({shape: true}) %}
    {% endfor %}
    {{ return(ordered) }}
{% endmacro %}
