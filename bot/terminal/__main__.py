"""`python -m bot.terminal` is the `upcard` command."""

from bot.terminal.main import main

if __name__ == "__main__":
    main()
