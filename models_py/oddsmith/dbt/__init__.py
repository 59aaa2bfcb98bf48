"""What dbt runs in Python, and the dbt projects that oddsmith writes or ships."""
