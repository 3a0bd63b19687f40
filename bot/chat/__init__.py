"""The Discord client: thin commands, buttons and one error path."""
