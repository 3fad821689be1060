"""The rules, a file to a rule. They know nothing of typed orders or reports."""
