"""From a model to scores: in batches, or one applicant at a time."""
