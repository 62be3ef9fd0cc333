"""Part 1 handed in as a PDF: evidence for the person who marks it."""
