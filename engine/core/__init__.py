"""What every game shares: the contract, chance, batches of orders, grids and scenes."""
