"""The rule file: its tables, and how each becomes clauses that the engine consults."""
