"""Questions as people ask them, answered in the same way for the bot, the terminal and `engine.api`."""
