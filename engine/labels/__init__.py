"""What users say of expressions and of their uses, and the gold and verdicts that follow."""
