"""Playing many rounds: card by card on `step`, or by the billion in the kernel."""
