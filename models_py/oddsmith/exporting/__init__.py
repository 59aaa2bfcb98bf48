"""A model in the forms that other systems read, and back again."""
