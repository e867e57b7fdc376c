"""What a command found, for the terminal, `--json` and an HTML page."""
