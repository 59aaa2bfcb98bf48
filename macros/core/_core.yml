macros:
  - name: identifier
    description: A column's name, quoted for the database, whatever characters it holds.
    arguments:
      - name: name
        type: str
        description: The name as it is stored.
