"""What every feature runs on: the store, the clock, threads and back pressure. It imports no feature."""
