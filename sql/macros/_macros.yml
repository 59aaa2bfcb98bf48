# The persistent DuckDB macros. Each template in this folder is the body of a table macro.
metrics:
  - name: oddsmith_auc
    template: auc
    parameters: &measured source_table, target, prediction, higher_is := 'bad', weighted_by := 1
    description: One row with the AUC, Gini and KS of a table's predictions.
  - name: oddsmith_roc
    template: roc
    parameters: *measured
    description: The ROC curve, with one row for each cutoff.
  - name: oddsmith_gains
    template: gains
    parameters: *measured
    description: Bad rate, lift and gain by decile, the riskiest first.
  - name: oddsmith_confusion_matrix
    template: confusion_matrix
    parameters: source_table, target, prediction, cutoff, higher_is := 'bad', weighted_by := 1
    description: One row with tn, fp, fn, tp and their rates at a cutoff.

# A name is the suffix after the model's. A parameter hides any column of its name, hence the prefix.
models:
  - name: score
    template: score
    parameters: oddsmith_table
    applicants: &table (select oddsmith_source, oddsmith_source.* from query_table(oddsmith_table) as oddsmith_source)
    description: The probability, score and reasons of each row of a table, and then its columns.
  - name: score_one
    template: score
    parameters: oddsmith_applicant
    applicants: &one (select oddsmith_applicant as oddsmith_source, unnest(oddsmith_applicant))
    description: The probability, score and reasons of one applicant, given as a struct.
  - name: explain
    template: explain
    parameters: oddsmith_table
    applicants: *table
    needs_points: true
    description: The bin, points and lost points of each feature, for each row of a table.
  - name: explain_one
    template: explain
    parameters: oddsmith_applicant
    applicants: *one
    needs_points: true
    description: The bin, points and lost points of each feature, for one applicant given as a struct.
