"""Shows results to people: in pages, in a spreadsheet and in the terminal."""
