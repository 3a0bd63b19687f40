"""What the product does: tables, clocks, records, simulations and challenges. No Discord."""
