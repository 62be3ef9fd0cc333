"""Four first exercises in Prolog: recursion on lists and terms, and arithmetic."""
