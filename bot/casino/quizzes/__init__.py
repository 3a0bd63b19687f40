"""The daily ten and drills, on one quiz service. No chips are involved."""
