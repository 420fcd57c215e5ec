"""The `sayso` command: one module a subcommand."""
