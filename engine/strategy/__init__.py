"""Strategies as data: the model, the text form and the chart form."""
