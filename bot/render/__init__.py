"""Views and results as text, pictures and plots. Pure."""
