"""The dbt project that `oddsmith init` writes: the files under template/, filled in."""

FOLDER = "credit_scoring"
