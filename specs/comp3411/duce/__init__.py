"""Part 2: five of Duce's operators, in Prolog."""
