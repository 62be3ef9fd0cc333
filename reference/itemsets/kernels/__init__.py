"""The compiled loops beneath Apriori and CBA. A set of transactions is a line of bits."""
