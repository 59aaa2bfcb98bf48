macros:
  - name: identifier
    description: A column's name, quoted for the database, whatever characters it holds.
    arguments:
      - name: name
        type: str
        description: The name as it is stored.

  - name: as_text
    description: An expression cast to the database's type for text.
    arguments:
      - name: expression
        type: str
        description: The SQL to cast.
