"""Playing at a table: bets, seats, moves and the clock."""
